import { InputError } from "../../catalog/errors.ts";
import { number } from "../../catalog/figures.ts";
import { spread } from "../../learn/sample.ts";
import { CANDIDATES, type Context, type Trained, type TrainingSet, type TrainSettings, type Trial } from "../method.ts";
import { type AllVerdicts, allVerdicts, chooseExits } from "./exits.ts";
import { chooseFloors } from "./floors.ts";
import { learnItems } from "./learn-items.ts";
import { learnLabels } from "./learn-labels.ts";
import { type CascadeState, SIGNAL_SETS, type SignalSet, subsets } from "./state.ts";
import { study } from "./study.ts";
import { trialsOf } from "./trials.ts";
import { influence } from "./usefulness.ts";
import type { Verdicts } from "./verdicts.ts";

/** A column of the words' weights is 16 bits, and a taught model has two for each category. */
const MAX_CATEGORIES = 32_000;
const RANKINGS = 500;

/** Learns from the labels, lets the unlabelled items teach, and then settles where to stop and what to trust. */
export async function trainCascade(
  set: TrainingSet,
  settings: TrainSettings,
  context: Context,
): Promise<Trained<CascadeState>> {
  if (set.taxonomy.categories.length > MAX_CATEGORIES) {
    const limit = number(MAX_CATEGORIES);
    throw new InputError(`The taxonomy has more than ${limit} categories. Pick a part with --depth or --branch.`);
  }
  const untaught = await learnLabels(
    study(set, settings.signals.includes("picture")),
    set.taxonomy,
    settings.signals,
    context,
  );
  const taught = await learnItems(untaught, context);
  const { signals, examples } = untaught;
  const { learners, mixes } = taught ?? untaught;

  const onExamples = examples && allVerdicts(examples, untaught.mixes, signals);
  const onItems = taught && {
    untaught: allVerdicts(taught.items, taught.untaughtMixes, signals),
    taught: allVerdicts(taught.items, mixes, signals),
  };
  const witnesses = [onExamples, onItems?.taught].filter((all): all is AllVerdicts => all !== undefined);
  const exits = Object.fromEntries(subsets(signals).map((allowed) => [allowed, chooseExits(witnesses, allowed)]));
  const trials = (allowed: SignalSet): Trial[] =>
    onExamples ? trialsOf(onExamples, onItems, allowed, exits[allowed], untaught.study.examples.places) : [];
  const limited = subsets(signals).filter((allowed) => allowed !== signals);
  const seen = taught?.items ?? examples;
  return {
    state: {
      ...learners,
      mixes,
      exits,
      floors: chooseFloors(examples, taught?.items),
      influence: seen ? influence(seen, mixes, signals) : {},
    },
    signals: SIGNAL_SETS[signals],
    trials: trials(signals),
    limitedTrials: Object.fromEntries(limited.map((allowed) => [SIGNAL_SETS[allowed].join(","), trials(allowed)])),
    rankings: onExamples && rankings(onExamples[signals]),
    notes: [...untaught.notes, ...(taught ? [taught.note] : [])],
  };
}

function rankings({ best, shares }: Verdicts): number[][] {
  const width = shares.length / best.length;
  return spread([...best.keys()], RANKINGS).map((item) =>
    [
      ...shares
        .slice(item * width, (item + 1) * width)
        .sort()
        .reverse(),
    ].slice(0, CANDIDATES),
  );
}
