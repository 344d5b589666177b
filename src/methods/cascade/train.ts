import { InputError } from "../../catalog/errors.ts";
import type { Signal } from "../../catalog/item.ts";
import { joinPath, type Taxonomy } from "../../catalog/taxonomy.ts";
import { shared } from "../../io/shared.ts";
import type { Matrix } from "../../learn/matrix.ts";
import { P } from "../../learn/p.ts";
import { readVectors, sourceOf, VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import type { Context, Example, Trained, TrainingSet, TrainSettings, Trial } from "../method.ts";
import { buildExemplars } from "./exemplars.ts";
import { allVerdicts, chooseExits } from "./exits.ts";
import { chooseFloors } from "./floors.ts";
import { measure } from "./measure.ts";
import { blend, fitMixes, nameMixes, typicalMixes } from "./mixes.ts";
import { selfTrain } from "./self-training.ts";
import type { Measured } from "./shortlist.ts";
import { readMeanings, readPictures, type VectorSources } from "./sources.ts";
import { BIT, type CascadeState, type Fusion, type Learners, SIGNAL_SETS, type SignalSet, subsets } from "./state.ts";
import { countExamples, foldsOf, study as prepare, type Study } from "./study.ts";
import { trialsOf } from "./trials.ts";
import { influence, uselessSignals } from "./usefulness.ts";
import { verdicts } from "./verdicts.ts";
import { planFolds, WordLessons } from "./word-lessons.ts";

/** A column of the words' weights is 16 bits, and a taught model has two for each category. */
const MAX_CATEGORIES = 32_000;
/** Fewer items than this have too little to teach each other. */
const MIN_UNLABELLED = 30;
/** One item in this many has its picture read however sure its text is, to show what stopping early costs. */
const PICTURE_SAMPLE = 10;

/** The state of training between its steps. */
interface Progress {
  readonly study: Study;
  readonly signals: SignalSet;
  readonly learners: Learners;
  readonly mixes: Fusion["mixes"];
  readonly before?: Fusion["mixes"];
  readonly fitted?: Fusion["mixes"];
  readonly sources: Readonly<Partial<Record<VectorSignal, VectorSources>>>;
  readonly lessons?: WordLessons;
  /** The held-out examples, and the unlabelled items. */
  readonly examples?: Measured;
  readonly items?: Measured;
  readonly notes: readonly string[];
}

export async function trainCascade(
  set: TrainingSet,
  settings: TrainSettings,
  context: Context,
): Promise<Trained<CascadeState>> {
  if (set.taxonomy.categories.length > MAX_CATEGORIES) {
    throw new InputError(
      `The taxonomy has more than ${MAX_CATEGORIES} categories. Pick a part with --depth or --branch.`,
    );
  }
  const untaught = await learnLabels(
    prepare(set, settings.signals.includes("picture")),
    set.taxonomy,
    settings.signals,
    context,
  );
  const { signals, learners, mixes, examples, items, notes, before } =
    untaught.study.items.list.length > 0 ? await learnItems(untaught, context) : untaught;

  const witness = items && items.rows >= (examples?.rows ?? 0) / 4 ? items : examples;
  const seen = witness && allVerdicts(witness, witness === items ? mixes : untaught.mixes, signals);
  const exits = Object.fromEntries(
    subsets(signals).map((allowed) => [allowed, seen ? chooseExits(seen, allowed) : {}]),
  );
  const tried = examples && allVerdicts(examples, untaught.mixes, signals);
  const judged = tried &&
    items && {
      untaught: allVerdicts(items, before ?? untaught.mixes, signals),
      taught: allVerdicts(items, mixes, signals),
    };
  const trials = (allowed: SignalSet): Trial[] => (tried ? trialsOf(tried, judged, allowed, exits[allowed]) : []);
  if (process.env.DEBUGW)
    console.error(
      [...mixes[signals].weights].map((w) => w.toFixed(1)).join(" "),
      exits[signals],
      chooseFloors(examples, items),
    );
  return {
    state: {
      ...learners,
      mixes,
      exits,
      floors: chooseFloors(examples, items),
      influence: witness ? influence(witness, mixes, signals) : {},
    },
    signals: SIGNAL_SETS[signals],
    trials: trials(signals),
    limitedTrials: Object.fromEntries(
      subsets(signals)
        .slice(0, -1)
        .map((allowed) => [SIGNAL_SETS[allowed].join(","), trials(allowed)]),
    ),
    notes,
  };
}

function outline({ categories }: Taxonomy, examples: readonly Example[]): Learners {
  const parents = new Map<string, number>();
  const families = Int32Array.from(categories, ({ names, index }) => {
    const parent = joinPath(names.slice(0, -1));
    if (!parents.has(parent)) parents.set(parent, index);
    return parents.get(parent) as number;
  });
  const counts = countExamples(examples, categories.length);
  return { families: shared(families), frequencies: shared(counts.map((count) => Math.log(P("FQ", 3) + count))) };
}

export async function learnLabels(
  study: Study,
  taxonomy: Taxonomy,
  allowed: readonly Signal[],
  { runtime, features }: Context,
): Promise<Progress> {
  const categories = taxonomy.categories.length;
  const { list } = study.examples;
  const notes = [...study.notes];
  const lessons = allowed.includes("words") ? new WordLessons(study, taxonomy, runtime) : undefined;
  const words = await lessons?.learn();
  const { count, wanted } = planFolds(study);
  const checked =
    words?.checked ?? foldsOf(study.examples, count, wanted, 0).reduce((sum, fold) => sum + fold.length, 0);
  const sources = {
    meaning: allowed.includes("meaning") ? await readMeanings(study, taxonomy, checked, features) : undefined,
    picture: allowed.includes("picture") ? await readPictures(study, categories, checked, features) : undefined,
  };
  const problems = sources.picture?.problems ?? [];
  if (problems.length > 0) {
    notes.push(
      `Examples whose picture could not be read: ${problems.length}, such as ${problems.slice(0, 3).join(", ")}.`,
    );
  }
  let signals = (words ? BIT.words : 0) | (sources.meaning ? BIT.meaning : 0) | (sources.picture ? BIT.picture : 0);
  if (signals === 0 || (signals === BIT.picture && list.length === 0)) {
    throw new InputError(`There is nothing to learn from with --signals ${allowed.join(",")}. Allow words too.`);
  }
  const learners = {
    ...outline(taxonomy, list),
    words: words?.model,
    meaning: sources.meaning && buildExemplars(sources.meaning).model,
    picture: sources.picture && buildExemplars(sources.picture).model,
  };
  if (list.length === 0)
    return { study, signals, learners, mixes: nameMixes(signals, categories), sources, lessons, notes };

  const held = list.slice(0, checked);
  const examples = await measure(
    { ...learners, words: words && { ...words.model, memory: words.memory } },
    typicalMixes(signals, categories),
    {
      items: held.map(({ item }) => item),
      truths: Int32Array.from(held, (example) => example.categories[0]),
      meaning: sources.meaning?.checked,
      picture: sources.picture?.checked,
    },
    runtime,
  );
  const fitted = fitMixes(signals, examples);
  for (const signal of uselessSignals(examples, allVerdicts(examples, fitted, signals), signals)) {
    notes.push(`The ${signal} signal did not help on these examples, so it was dropped.`);
    signals &= ~BIT[signal];
    if (signal !== "words") learners[signal] = sources[signal] = undefined;
  }
  return {
    study,
    signals,
    learners,
    fitted,
    mixes: blend(nameMixes(signals, categories), fitted, list.length),
    sources,
    lessons,
    examples,
    notes,
  };
}

async function learnItems(untaught: Progress, context: Context): Promise<Progress> {
  const { study, signals, sources, examples } = untaught;
  const { list } = study.items;
  if (list.length < MIN_UNLABELLED) {
    return {
      ...untaught,
      notes: [...untaught.notes, `Self-training needs at least ${MIN_UNLABELLED} different items.`],
    };
  }
  const vectors = {
    meaning: sources.meaning?.items,
    picture: sources.picture && (sources.picture.items ?? (await neededPictures(untaught, sources.picture, context))),
  };
  const learners = { ...untaught.learners };
  const exemplarItems: Partial<Record<VectorSignal, number[]>> = {};
  for (const signal of VECTOR_SIGNALS) {
    const source = sources[signal];
    if (source) ({ model: learners[signal], items: exemplarItems[signal] } = buildExemplars(source, vectors[signal]));
  }
  const items = await measure(learners, untaught.mixes, { items: list, ...vectors }, context.runtime);
  const mixes = blend(nameMixes(signals, learners.families.length, items), untaught.fitted, study.examples.list.length);
  const strength = P("STR", 0) || list.length / (list.length + P("STRK", 2) * study.examples.list.length);
  const taught = await selfTrain({
    signals,
    learners,
    mixes,
    items,
    lessons: untaught.lessons,
    exemplarItems,
    strength,
    labelled: !!examples,
    counts: countExamples(study.examples.list, learners.families.length),
  });
  const rounds = `${taught.rounds} round${taught.rounds === 1 ? "" : "s"}`;
  const note = `Self-training learnt from ${list.length.toLocaleString("en")} items for ${rounds}, and stopped because ${taught.reason}.`;
  return {
    ...untaught,
    learners: taught.learners,
    mixes: taught.mixes,
    before: mixes,
    items,
    notes: [...untaught.notes, note],
  };
}

/** Reads the pictures that the untaught cascade would open, and a sample of the others. */
async function neededPictures(
  untaught: Progress,
  { encoder }: VectorSources,
  { runtime, features }: Context,
): Promise<Matrix> {
  const { study, signals, learners, mixes, examples } = untaught;
  const { list } = study.items;
  const exit = examples && chooseExits(allVerdicts(examples, mixes, signals), signals).picture;
  const byText =
    exit === undefined
      ? undefined
      : await measure(learners, mixes, { items: list, meaning: untaught.sources.meaning?.items }, runtime);
  const confidences = byText && verdicts(byText, mixes, signals).confidences;
  const sources = list.map((item, at) =>
    confidences && confidences[at] >= (exit ?? 1) && at % PICTURE_SAMPLE > 0 ? undefined : sourceOf("picture", item),
  );
  return readVectors("picture", encoder, sources, features);
}
