import type { Item, Signal } from "../catalog/item.ts";
import type { Explanation } from "../catalog/result.ts";
import type { Taxonomy } from "../catalog/taxonomy.ts";
import type { Runtime } from "../io/runtime.ts";
import type { Features } from "../signals/features.ts";
import type { Trial } from "../trust/threshold.ts";

export type { Trial };

export interface Example {
  readonly item: Item;
  /** Indexes into the taxonomy, the primary category first. */
  readonly categories: readonly number[];
}

export interface TrainingSet {
  readonly taxonomy: Taxonomy;
  readonly examples: readonly Example[];
  /** Text about each category in another style than the items', such as a mined web directory. */
  readonly pages: readonly Example[];
  readonly unlabelled: readonly Item[];
}

export interface TrainSettings {
  readonly signals: readonly Signal[];
  /** The precision that `suggested` aims at. */
  readonly precision: number;
  /** The papers' methods: which features they run on. */
  readonly features?: "paper" | "encoders";
  /** CDPF: how many confused pairs get a picture classifier. */
  readonly pairs?: number | "auto";
  /** Rocchio: the weights of a category's own documents and of the others. */
  readonly beta?: number;
  readonly gamma?: number;
}

export interface Trained<State> {
  /** Plain data and typed arrays only: it is stored in the model file. */
  readonly state: State;
  readonly signals: readonly Signal[];
  /** They give the estimated accuracy and the threshold of `suggested`. With none, nothing is suggested. */
  readonly trials: readonly Trial[];
  /** The trials that hold when only some of the signals are read, under those signals joined by commas. */
  readonly limitedTrials?: Readonly<Record<string, readonly Trial[]>>;
  /** The candidates' scores in some of the trials, which show what `--per-item` should expect of new items. */
  readonly rankings?: readonly (readonly number[])[];
  /** What the summary should say, such as a dropped signal or why self-training stopped. */
  readonly notes: readonly string[];
}

/** What a method makes of one item. */
export interface Guess {
  /** Indexes into the taxonomy, the likeliest first; at most `CANDIDATES`, and none for an empty item. */
  readonly categories: readonly number[];
  /** One for each of those categories, 0 to 1. */
  readonly confidences: readonly number[];
  /** What `--threshold` is compared with, where that is not the confidence. */
  readonly scores?: readonly number[];
  readonly signals: readonly Signal[];
  /** Set when the item is like nothing that the model has seen. */
  readonly unfamiliar?: boolean;
  readonly pictureProblem?: string;
  readonly explanation?: Explanation;
}

export const CANDIDATES = 5;

export interface GuessSettings {
  /** Some of the signals that the model was trained on. `["words"]` is its text-only component. */
  readonly signals: readonly Signal[];
  readonly thorough: boolean;
  readonly explain: boolean;
}

/** A guess depends on its item and the state alone. Several batches may be under way at once. */
export type Guesser = (items: readonly Item[]) => Promise<Guess[]>;

/** What a method makes of an example when it has seen neither that example nor its duplicates. */
export interface SecondOpinion {
  /** The likeliest category, and the confidence in it. */
  readonly category: number;
  readonly confidence: number;
  /** The confidence in the likeliest of the example's own categories. */
  readonly labelConfidence: number;
}

export interface Context {
  readonly runtime: Runtime;
  readonly features: Features;
}

export interface SignalWeights {
  /** Shares that add up to 1. */
  readonly overall: Readonly<Partial<Record<Signal, number>>>;
  /** One entry for each category, where a method weighs the signals by category. */
  readonly byCategory?: readonly Readonly<Partial<Record<Signal, number>>>[];
}

export interface Method<State = unknown> {
  train(set: TrainingSet, settings: TrainSettings, context: Context): Promise<Trained<State>>;
  open(state: State, taxonomy: Taxonomy, settings: GuessSettings, context: Context): Guesser;
  /** How much each signal counts in a decision. */
  describe?(state: State): SignalWeights;
  /** For each category, the words that count most for it. A method that stores only hashes picks from `candidates`. */
  strongestWords?(state: State, count: number, candidates: readonly string[]): string[][];
}
