import { InputError } from "../catalog/errors.ts";
import { type Item, SIGNALS, type Signal } from "../catalog/item.ts";
import type { Candidate, Result } from "../catalog/result.ts";
import { type Category, looseCategory, type Taxonomy } from "../catalog/taxonomy.ts";
import type { Context, Guess, Guesser } from "../methods/method.ts";
import { METHODS } from "../methods/registry.ts";
import { suggestionThreshold, type Trial } from "../trust/threshold.ts";
import type { Model } from "./model.ts";

export interface SortOptions {
  /** Reads only these of the model's signals. */
  readonly signals?: readonly Signal[];
  /** Reads every signal of every item. */
  readonly thorough?: boolean;
  readonly explain?: boolean;
  /** The precision that `suggested` aims at. Defaults to the model's. */
  readonly precision?: number;
  /** Gives items about this many categories, on average. */
  readonly perItem?: number;
  /** Gives an item every further category whose score reaches this. */
  readonly threshold?: number;
}

/** An item with a label is `kept` and not read at all. Several batches may be under way at once. */
export type Sorter = (items: readonly Item[]) => Promise<Result[]>;

const NONE: readonly never[] = [];

/** The command line has checked these already; a program's values have only been typed. */
export function checkSortOptions({ precision, signals }: SortOptions): void {
  if (precision !== undefined && !(precision > 0 && precision < 1)) {
    throw new InputError(`The precision is ${precision}. Give a number between 0 and 1, such as 0.95.`);
  }
  const unknown = signals?.find((signal) => !SIGNALS.includes(signal));
  if (unknown) throw new InputError(`There is no signal "${unknown}". Choose from ${SIGNALS.join(", ")}.`);
}

export function signalsToRead(model: Model, { signals = model.signals }: SortOptions): Signal[] {
  const usable = model.signals.filter((signal) => signals.includes(signal));
  if (usable.length > 0) return usable;
  throw new InputError(`This model reads ${model.signals.join(", ")}, and --signals allows none of them.`);
}

/** The held-out guesses that stand for this model with these options. */
export function trialsFor(model: Model, options: SortOptions): readonly Trial[] {
  const signals = signalsToRead(model, options);
  return signals.length === model.signals.length ? model.trials : (model.limitedTrials?.[signals.join(",")] ?? []);
}

export function openSorter(model: Model, options: SortOptions, context: Context): Sorter {
  const { taxonomy } = model;
  const settings = { signals: signalsToRead(model, options), thorough: !!options.thorough, explain: !!options.explain };
  const suggestAbove = suggestionThreshold(trialsFor(model, options), options.precision ?? model.precision);
  const addAbove = options.threshold ?? perItemThreshold(model, options.perItem);
  let guesser: Promise<Guesser> | undefined;

  return async (items) => {
    guesser ??= METHODS[model.method]().then((method) => method.open(model.state, taxonomy, settings, context));
    const open = items.filter((item) => !item.labels?.length);
    const guesses = open.length > 0 ? await (await guesser)(open) : [];
    let next = 0;
    return items.map(({ labels }) =>
      labels?.length ? keptResult(labels, taxonomy) : guessedResult(guesses[next++], taxonomy, suggestAbove, addAbove),
    );
  };
}

function perItemThreshold({ scoreSample: { items, scores } }: Model, perItem = 1): number {
  if (perItem <= 1 || items === 0) return Number.POSITIVE_INFINITY;
  return scores[Math.min(Math.round(perItem * items), scores.length) - 1];
}

/** A person's label stands even when the model has never met that category. */
export function keptResult(labels: readonly string[], taxonomy: Taxonomy): Result {
  const [category, ...otherCategories] = labels.map((label) => {
    const found = taxonomy.matches(label);
    return found.length === 1 ? found[0] : looseCategory(label);
  });
  return {
    category,
    confidence: 1,
    status: "kept",
    reviewReason: undefined,
    alternatives: NONE,
    otherCategories,
    signals: NONE,
  };
}

function guessedResult(guess: Guess, { categories }: Taxonomy, suggestAbove: number, addAbove: number): Result {
  const { confidences, scores = confidences } = guess;
  const confidence = confidences[0] ?? 0;
  const alternatives: Candidate[] = [];
  let otherCategories: readonly Category[] = NONE;
  for (let rank = 1; rank < guess.categories.length; rank++) {
    const category = categories[guess.categories[rank]];
    alternatives.push({ category, confidence: confidences[rank] });
    if (scores[rank] >= addAbove) otherCategories = [...otherCategories, category];
  }
  const empty = guess.categories.length === 0;
  const doubt = empty ? "empty" : guess.unfamiliar ? "unfamiliar" : undefined;
  const reviewReason = doubt ?? (confidence >= suggestAbove ? undefined : "unsure");
  return {
    category: empty ? undefined : categories[guess.categories[0]],
    confidence,
    status: reviewReason ? "review" : "suggested",
    reviewReason,
    alternatives,
    otherCategories,
    signals: guess.signals,
    pictureProblem: guess.pictureProblem,
    explanation: guess.explanation,
  };
}
