import { SIGNALS, type Signal } from "../../catalog/item.ts";
import type { HeldScores } from "../../learn/held-scores.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import type { UnitVectors } from "../../learn/unit-vectors.ts";
import type { VectorSpace } from "../../learn/vector-space.ts";
import type { EncoderSpec } from "../../signals/features.ts";
import type { VectorSignal } from "../../signals/item-vectors.ts";
import type { Vocabulary } from "../../signals/words/vocabulary.ts";

// All of this is stored in the model file, the numbers of the terms included.

/** Each term is one score for every category. A mix adds them up with one weight each. */
export const TERM = {
  words: 0,
  /** The words learner that the unlabelled items taught. */
  taughtWords: 1,
  wordRoots: 2,
  /** The words' scores, summed over a category's siblings. */
  wordFamilies: 3,
  /** The cosine with the category's name. */
  name: 4,
  /** The first of the `EXEMPLAR_TERM`s of each of these signals. */
  meaning: 5,
  picture: 9,
  /** The first of the copies of `TERSE_TERMS`. */
  terse: 13,
} as const;
export const TERMS = 16;

export const EXEMPLAR_TERM = {
  /** Kernel ridge regression on the nearest examples. */
  local: 0,
  nearest: 1,
  centre: 2,
  /** As `local`, with the unlabelled items among the neighbours. */
  taught: 3,
} as const;

/** These count a second time, by how short the text is: a word or two say less than a full title. */
export const TERSE_TERMS = [TERM.words, TERM.picture + EXEMPLAR_TERM.local, TERM.picture + EXEMPLAR_TERM.nearest];

/** A set of signals as bits, in the order of the cascade. */
export type SignalSet = number;
export const BIT: Readonly<Record<Signal, SignalSet>> = { words: 1, meaning: 2, picture: 4 };
export const SIGNAL_SETS: readonly (readonly Signal[])[] = Array.from({ length: 8 }, (_, set) =>
  SIGNALS.filter((signal) => set & BIT[signal]),
);

export function signalSet(signals: readonly Signal[]): SignalSet {
  return signals.reduce((set, signal) => set | BIT[signal], 0);
}

/** The non-empty parts of a set, itself included. */
export function subsets(set: SignalSet): SignalSet[] {
  return [...SIGNAL_SETS.keys()].filter((part) => part > 0 && (part & set) === part);
}

export function signalOf(term: number): Signal {
  if (term >= TERM.terse) return signalOf(TERSE_TERMS[term - TERM.terse]);
  return term < TERM.name ? "words" : term < TERM.picture ? "meaning" : "picture";
}

/** The signals that must have been read for a term to have a value. */
export function needsOf(term: number): SignalSet {
  return BIT[signalOf(term)] | (term >= TERM.terse ? BIT.words : 0);
}

/** Held-out scores that replace a term's for the texts with these fingerprints, so that none confirms its own label. */
export interface Memory extends Omit<HeldScores, "items"> {
  readonly term: number;
  readonly fingerprints: Float64Array;
}

export interface WordsModel {
  readonly vocabulary: Vocabulary;
  /** Where each feature's entries start. */
  readonly starts: Int32Array;
  /**
   * The low 16 bits are a category, plus the padded number of categories for a taught weight.
   * The high 16 are the weight, in `unit`s.
   */
  readonly entries: Int32Array;
  readonly unit: number;
  readonly taught: boolean;
  readonly memory?: Memory;
}

export interface Exemplars {
  readonly encoder: EncoderSpec;
  readonly space: VectorSpace;
  /** First those whose category is known, then unlabelled items. */
  readonly vectors: UnitVectors;
  /** Of the known ones. */
  readonly categories: Int32Array;
  /** For each category, the mean cosine between two of its examples. */
  readonly tightness: Float32Array;
  /** Vectors × categories: the known labels and the guessed ones. Absent without self-training. */
  readonly labels?: SparseMatrix;
  /** One vector for each category. */
  readonly names?: UnitVectors;
}

export interface Mix {
  readonly weights: Float32Array;
  /** For each category. */
  readonly bias: Float32Array;
}

/** By the set of signals that were read. */
export type Mixes = Readonly<Record<SignalSet, Mix>>;

export type BySignal<T> = Readonly<Partial<Record<Signal, T>>>;

/** What gives an item its terms. */
export interface Learners extends Readonly<Partial<Record<VectorSignal, Exemplars>>> {
  readonly words?: WordsModel;
  /** For each category, a number that its siblings share. */
  readonly families: Int32Array;
}

/** What turns terms into a guess. */
export interface Fusion {
  readonly mixes: Mixes;
  /** An item is unfamiliar when its best match is under this in every signal that was read. */
  readonly floors: BySignal<number>;
}

export interface CascadeState extends Learners, Fusion {
  /** By the set of signals allowed: a signal is read only when the confidence before it is under its threshold. */
  readonly exits: Readonly<Record<SignalSet, BySignal<number>>>;
  /** How much each signal adds to a decision, as shares. */
  readonly influence: BySignal<number>;
}
