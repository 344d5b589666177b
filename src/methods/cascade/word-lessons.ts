import type { Taxonomy } from "../../catalog/taxonomy.ts";
import type { Runtime } from "../../io/runtime.ts";
import { shared } from "../../io/shared.ts";
import { squaredLengths } from "../../learn/factored-rows.ts";
import type { HeldScores } from "../../learn/held-scores.ts";
import { BLOCK } from "../../learn/margin.ts";
import { fitFolds, type Lesson, type WeightList } from "../../learn/margin-folds.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import { forEntries, sparseRows } from "../../learn/sparse-rows.ts";
import { type WordRows, wordRows } from "../../signals/words/vocabulary.ts";
import type { Example } from "../method.ts";
import { nameExamples } from "./names.ts";
import { type Memory, TERM, type WordsModel } from "./state.ts";
import { countExamples, type Distinct, type FoldPlan, foldsOf, type Study } from "./study.ts";
import { wordsModel } from "./words-model.ts";

/** A guessed label counts for less than a person's, and a page, which is in another style, for less still. */
const ITEM_WEIGHT = 0.4;
const PAGE_WEIGHT = 0.05;
/** A category's pages together count for no more than this, or one with many would take the items of one with few. */
const ALL_PAGES_WEIGHT = 0.15;
const OTHER_LABEL = 0.7;
const ITEM_FOLDS: FoldPlan = { count: 3, wanted: 3 };
/** In terms of the rows × blocks of categories. Past this much, one more fold costs more than its trials are worth. */
const FOLD_BUDGET = 35e6;
/** Up to this many examples, every one that a fold leaves out is missed, so folds are small. */
const SMALL = 4000;
const MAX_CHECKED = 6000;

export function planFolds({ examples: { list }, checkAll }: Study, costOfOne = 0): FoldPlan {
  const examples = list.length;
  if (checkAll) return examples <= SMALL ? { count: 10, wanted: 10 } : { count: 4, wanted: 4 };
  const count = examples <= SMALL ? 10 : Math.max(5, Math.ceil(examples / SMALL));
  const enough = Math.ceil((MAX_CHECKED * count) / Math.max(examples, 1));
  return { count, wanted: Math.max(1, Math.min(count, enough, Math.floor(FOLD_BUDGET / costOfOne))) };
}

/** The words learner over one vocabulary: first the names, the pages and the examples, then the unlabelled items. */
export class WordLessons {
  /** What one fit costs, in the unit of `FOLD_BUDGET`. */
  readonly cost: number;
  readonly #study: Study;
  readonly #runtime: Runtime;
  readonly #categories: number;
  readonly #labelled: readonly Example[];
  readonly #rows: WordRows;
  readonly #lengths: Float32Array;
  readonly #weights: Float32Array;
  #own: readonly WeightList[] = [];

  constructor(study: Study, taxonomy: Taxonomy, runtime: Runtime) {
    const names = nameExamples(taxonomy);
    this.#study = study;
    this.#runtime = runtime;
    this.#categories = taxonomy.categories.length;
    this.#labelled = [...names, ...study.pages, ...study.examples.list];
    this.#rows = wordRows([...this.#labelled.map(({ item }) => item), ...study.items.list]);
    this.#lengths = shared(squaredLengths(this.#rows));
    const pageCounts = countExamples(study.pages, this.#categories);
    this.#weights = new Float32Array(this.#lengths.length).fill(1, 0, names.length);
    this.#weights.set(
      study.pages.map(({ categories }) => Math.min(PAGE_WEIGHT, ALL_PAGES_WEIGHT / pageCounts[categories[0]])),
      names.length,
    );
    this.#weights.set(study.examples.weights, names.length + study.pages.length);
    this.cost = this.#rows.items.indexes.length * Math.ceil(this.#categories / BLOCK);
  }

  /** Learns from the labels. The memory has held-out scores for the first `checked` examples. */
  async learn(): Promise<{ model: WordsModel; memory: Memory; checked: number }> {
    const { examples } = this.#study;
    const first = this.#labelled.length - examples.list.length;
    const folds = foldsOf(examples, planFolds(this.#study, this.cost), first);
    const lesson = this.#lesson(this.#weights);
    const { held, weights } = await fitFolds(
      lesson,
      folds.length > 0 ? folds : [new Int32Array()],
      true,
      this.#runtime,
    );
    this.#own = weights;
    return {
      model: wordsModel(this.#rows.vocabulary, this.#categories, weights, []),
      memory: remember(TERM.words, held, examples),
      checked: held.items.length,
    };
  }

  /** Scores each unlabelled item by a learner that the other items' guessed labels taught. */
  async crossTeach(labels: SparseMatrix): Promise<HeldScores> {
    const folds = foldsOf(this.#study.items, ITEM_FOLDS, this.#labelled.length);
    return (await fitFolds(this.#taught(labels), folds, false, this.#runtime)).held;
  }

  /** The model that all the guessed labels taught, with the scores from `crossTeach` for the items themselves. */
  async teach(labels: SparseMatrix, held: HeldScores): Promise<WordsModel> {
    const { weights } = await fitFolds(this.#taught(labels), [new Int32Array()], true, this.#runtime);
    return {
      ...wordsModel(this.#rows.vocabulary, this.#categories, this.#own, weights),
      memory: remember(TERM.taughtWords, held, this.#study.items),
    };
  }

  #taught(labels: SparseMatrix): Lesson {
    // Only the categories that items or examples have are worth a second classifier.
    const live = new Set([...labels.indexes, ...this.#study.examples.list.map(({ categories }) => categories[0])]);
    const weights = this.#weights.map((weight, at) =>
      at >= this.#labelled.length ? ITEM_WEIGHT : live.has(this.#labelled[at].categories[0]) ? weight : 0,
    );
    return this.#lesson(weights, labels);
  }

  #lesson(weights: Float32Array, guessed?: SparseMatrix): Lesson {
    const labelled = this.#labelled;
    const targets = sparseRows(weights.length, this.#categories, (at, add) => {
      if (weights[at] === 0) return;
      if (at >= labelled.length) return guessed && forEntries(guessed, at - labelled.length, add);
      for (const [rank, category] of labelled[at].categories.entries()) add(category, rank === 0 ? 1 : OTHER_LABEL);
    });
    const { items, terms, uses } = this.#rows;
    return { rows: { items, terms }, lengths: this.#lengths, uses, targets, weights };
  }
}

/** Folds are runs of a list in its order, so the held items are its first. */
function remember(
  term: number,
  { items, categories, scores }: HeldScores,
  { fingerprints }: Distinct<unknown>,
): Memory {
  return {
    term,
    fingerprints: shared(fingerprints.slice(0, items.length)),
    categories: shared(categories),
    scores: shared(scores),
  };
}
