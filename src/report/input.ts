import type { Item, Signal } from "../catalog/item.ts";
import type { Taxonomy } from "../catalog/taxonomy.ts";
import type { SignalWeights } from "../methods/method.ts";
import type { Headline } from "../trust/evaluation.ts";
import type { Outcome } from "../trust/outcome.ts";

/** One line of a comparison. */
export interface ComparedMethod extends Headline {
  readonly method: string;
  readonly textOnlyAccuracy?: number | null;
  readonly seconds: number;
  /** With them, the method gets a line in the charts. */
  readonly outcomes?: readonly Outcome[];
  /** With them, the report shows this method's weights too. */
  readonly weights?: SignalWeights;
}

export type WordShares = readonly (readonly [word: string, share: number])[];

/** The same items sorted in other ways. Every list has one entry for each item. */
export interface Contrasts {
  readonly items: readonly Item[];
  /** What the model itself made of them. */
  readonly outcomes: readonly Outcome[];
  readonly words?: readonly Outcome[];
  readonly picture?: readonly Outcome[];
  /** With every signal but the picture. */
  readonly text?: readonly Outcome[];
  /** By a model that did not learn from unlabelled items. */
  readonly baseline?: readonly Outcome[];
}

export interface ReportInput {
  /** What was tested on, such as the file's name. */
  readonly subject: string;
  readonly method: string;
  readonly signals: readonly Signal[];
  readonly taxonomy: Taxonomy;
  readonly examples: number;
  readonly outcomes: readonly Outcome[];
  readonly contrasts: Contrasts;
  readonly weights?: SignalWeights;
  /** The commonest words, each with the share of items that hold it. */
  readonly words: { readonly examples: WordShares; readonly test: WordShares };
  readonly methods?: readonly ComparedMethod[];
  /** A certificate in plain words. */
  readonly certificate?: readonly string[];
  /** A small picture of an item as a data URL, or nothing when it cannot be read. */
  readonly thumbnail: (picture: string) => Promise<string | undefined>;
}
