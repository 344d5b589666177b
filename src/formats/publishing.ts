import { number } from "../catalog/figures.ts";
import type { Result } from "../catalog/result.ts";

/** Decides which results go to another system, and keeps count for the summary. */
export class Publishing {
  readonly #withReview: boolean;
  #admitted = 0;
  #inReview = 0;

  constructor(include: "review" | undefined) {
    this.#withReview = include === "review";
  }

  admits({ category, status }: Result): boolean {
    if (!category) return false;
    const admitted = status !== "review" || this.#withReview;
    if (admitted) this.#admitted++;
    else this.#inReview++;
    return admitted;
  }

  /** `done` is what to say when something was written. */
  notes(done: string): string[] {
    const hint = "--include review writes them too.";
    if (this.#admitted === 0) {
      return [
        `There is nothing to import: ${this.#inReview > 0 ? `every item is in review. ${hint}` : "no item has a category."}`,
      ];
    }
    return this.#inReview > 0
      ? [done, `Items left out because they are in review: ${number(this.#inReview)}. ${hint}`]
      : [done];
  }
}
