import { InputError } from "../../catalog/errors.ts";
import type { Signal } from "../../catalog/item.ts";
import { joinPath, type Taxonomy } from "../../catalog/taxonomy.ts";
import { shared } from "../../io/shared.ts";
import type { VectorSignal } from "../../signals/item-vectors.ts";
import type { Context } from "../method.ts";
import { buildExemplars } from "./exemplars.ts";
import { allVerdicts } from "./exits.ts";
import { measure } from "./measure.ts";
import { blend, fitMixes, nameMixes, typicalMixes } from "./mixes.ts";
import type { Measured } from "./shortlist.ts";
import { readMeanings, readPictures, type VectorSources } from "./sources.ts";
import { BIT, type Learners, type Mixes, type SignalSet } from "./state.ts";
import { foldsOf, type Study } from "./study.ts";
import { uselessSignals } from "./usefulness.ts";
import { planFolds, WordLessons } from "./word-lessons.ts";

/** A model that has learnt from labels, names and pages, with what self-training needs to go on from there. */
export interface Untaught {
  readonly study: Study;
  readonly signals: SignalSet;
  readonly learners: Learners;
  readonly mixes: Mixes;
  readonly sources: Readonly<Partial<Record<VectorSignal, VectorSources>>>;
  readonly lessons?: WordLessons;
  /** The held-out examples, and the mixes that fit them best. Absent with no labels. */
  readonly examples?: Measured;
  readonly fitted?: Mixes;
  readonly notes: readonly string[];
}

const NAMED_PROBLEMS = 3;

export async function learnLabels(
  study: Study,
  taxonomy: Taxonomy,
  allowed: readonly Signal[],
  { runtime, features }: Context,
): Promise<Untaught> {
  const categories = taxonomy.categories.length;
  const { list } = study.examples;
  const lessons = allowed.includes("words") ? new WordLessons(study, taxonomy, runtime) : undefined;
  const words = await lessons?.learn();
  const checked =
    words?.checked ?? foldsOf(study.examples, planFolds(study), 0).reduce((sum, fold) => sum + fold.length, 0);
  const sources = {
    meaning: allowed.includes("meaning") ? await readMeanings(study, taxonomy, checked, features) : undefined,
    picture: allowed.includes("picture") ? await readPictures(study, categories, checked, features) : undefined,
  };
  let signals = (words ? BIT.words : 0) | (sources.meaning ? BIT.meaning : 0) | (sources.picture ? BIT.picture : 0);
  if (signals === 0 || (signals === BIT.picture && list.length === 0)) {
    throw new InputError(`There is nothing to learn from with --signals ${allowed.join(",")}. Allow words too.`);
  }
  const notes = [...study.notes, ...unreadNote(sources.picture?.problems ?? [])];
  const learners = {
    families: familiesOf(taxonomy),
    words: words?.model,
    meaning: sources.meaning && buildExemplars(sources.meaning).model,
    picture: sources.picture && buildExemplars(sources.picture).model,
  };
  const learnt = { study, learners, sources, lessons, notes };
  if (list.length === 0) return { ...learnt, signals, mixes: nameMixes(signals, categories) };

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
    learners[signal] = undefined;
    sources[signal] = undefined;
  }
  return { ...learnt, signals, examples, fitted, mixes: blend(nameMixes(signals, categories), fitted, list.length) };
}

function familiesOf({ categories }: Taxonomy): Int32Array {
  const parents = new Map<string, number>();
  const families = Int32Array.from(categories, ({ names, index }) => {
    const parent = joinPath(names.slice(0, -1));
    if (!parents.has(parent)) parents.set(parent, index);
    return parents.get(parent) as number;
  });
  return shared(families);
}

function unreadNote(problems: readonly string[]): string[] {
  const named = problems.slice(0, NAMED_PROBLEMS).join(", ");
  return problems.length > 0 ? [`Examples whose picture could not be read: ${problems.length}, such as ${named}.`] : [];
}
