import { BLOCK } from "./margin.ts";

export const KEPT = 16;

/** The highest scores of some items, each from classifiers that had not seen it. */
export interface HeldScores {
  readonly items: Int32Array;
  /** `KEPT` for each item; -1 where there are fewer. */
  readonly categories: Int32Array;
  /** `KEPT` for each item, then the mean of its other scores. */
  readonly scores: Float32Array;
}

/** Each item's `KEPT` highest scores so far, and the sum of all. */
export class HighestScores {
  readonly #categories: Int32Array;
  readonly #scores: Float32Array;
  readonly #sums: Float64Array;

  constructor(items: number) {
    this.#categories = new Int32Array(items * KEPT).fill(-1);
    this.#scores = new Float32Array(items * (KEPT + 1)).fill(Number.NEGATIVE_INFINITY);
    this.#sums = new Float64Array(items);
  }

  /** `lines` has a block's scores for the items from `first` on. */
  add(first: number, lanes: Int32Array, lines: Float32Array): void {
    const [categories, scores] = [this.#categories, this.#scores];
    for (let line = 0, item = first; line < lines.length; line += BLOCK, item++) {
      const [top, listed] = [item * (KEPT + 1), item * KEPT];
      for (let lane = 0; lane < lanes.length; lane++) {
        const score = lines[line + lane];
        this.#sums[item] += score;
        if (score <= scores[top + KEPT - 1]) continue;
        let rank = KEPT - 1;
        for (; rank > 0 && scores[top + rank - 1] < score; rank--) {
          scores[top + rank] = scores[top + rank - 1];
          categories[listed + rank] = categories[listed + rank - 1];
        }
        scores[top + rank] = score;
        categories[listed + rank] = lanes[lane];
      }
    }
  }

  /** `count` is how many scores each item was given. */
  finish(count: number): Omit<HeldScores, "items"> {
    const kept = Math.min(count, KEPT);
    for (const [item, sum] of this.#sums.entries()) {
      const scores = this.#scores.subarray(item * (KEPT + 1), (item + 1) * (KEPT + 1)).fill(0, kept);
      if (count > kept) scores[KEPT] = scores.reduce((rest, score) => rest - score, sum) / (count - kept);
    }
    return { categories: this.#categories, scores: this.#scores };
  }
}
