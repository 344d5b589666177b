import { type Matrix, row } from "./matrix.ts";

/**
 * Picks rows one by one, each the one that most raises how well all the rows are matched by some pick, counting each
 * row by its weight (greedy facility location). `likeness` is square, from 0 to 1.
 */
export function pickTypical(likeness: Matrix, weights: readonly number[], count: number): number[] {
  const matched = new Float32Array(likeness.rows);
  const gainOf = (candidate: number): number => {
    const alike = row(likeness, candidate);
    let gain = 0;
    for (let at = 0; at < alike.length; at++)
      if (alike[at] > matched[at]) gain += weights[at] * (alike[at] - matched[at]);
    return gain;
  };
  const gains = Float64Array.from(matched.keys(), gainOf);
  const picks: number[] = [];
  while (picks.length < Math.min(count, likeness.rows)) {
    const best = gains.reduce((most, gain, at) => (gain > gains[most] ? at : most), 0);
    // Gains only fall, so an old one is an upper bound and need be renewed only when it leads.
    const gain = gainOf(best);
    if (gain < gains[best]) gains[best] = gain;
    else {
      picks.push(best);
      gains[best] = -1;
      for (const [at, alike] of row(likeness, best).entries()) matched[at] = Math.max(matched[at], alike);
    }
  }
  return picks;
}
