import type { Signal } from "./item.ts";
import type { Category } from "./taxonomy.ts";

export const STATUSES = ["kept", "accepted", "suggested", "review"] as const;
export type Status = (typeof STATUSES)[number];

export const REVIEW_REASONS = ["unsure", "empty", "unfamiliar"] as const;
export type ReviewReason = (typeof REVIEW_REASONS)[number];

export interface Candidate {
  readonly category: Category;
  readonly confidence: number;
}

/** Why a model chose a category over the runner-up. */
export interface Explanation {
  readonly decidedBy: Signal;
  /** The words of the item that count most for the category. */
  readonly words: readonly string[];
}

/** What became of one item. */
export interface Result {
  /** Absent for an item with no text and no picture. */
  readonly category: Category | undefined;
  readonly confidence: number;
  readonly status: Status;
  readonly reviewReason: ReviewReason | undefined;
  /** The next most likely categories, the likeliest first. */
  readonly alternatives: readonly Candidate[];
  /** Further categories of the item: a person's other labels, or those above the `perItem` threshold. */
  readonly otherCategories: readonly Category[];
  /** The signals that were read for this item. */
  readonly signals: readonly Signal[];
  /** Why the item's picture could not be read, when it was needed. */
  readonly pictureProblem?: string;
  readonly explanation?: Explanation;
}
