import { CANDIDATES } from "../method.ts";

/** The likeliest classes of one item, the likeliest first. Empty when there was nothing to read. */
export interface Ranking {
  readonly labels: readonly number[];
  readonly scores: readonly number[];
}

export const NO_RANKING: Ranking = { labels: [], scores: [] };

/** Of equal scores the earlier class comes first. */
export function rank(all: ArrayLike<number>, count: number = CANDIDATES): Ranking {
  const labels: number[] = [];
  const scores: number[] = [];
  let least = Number.NEGATIVE_INFINITY;
  for (let label = 0; label < all.length; label++) {
    const score = all[label];
    if (score <= least) continue;
    let at = Math.min(labels.length, count - 1);
    for (; at > 0 && scores[at - 1] < score; at--) {
      labels[at] = labels[at - 1];
      scores[at] = scores[at - 1];
    }
    labels[at] = label;
    scores[at] = score;
    if (labels.length === count) least = scores[count - 1];
  }
  return { labels, scores };
}
