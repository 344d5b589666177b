import { softmaxRow } from "../../learn/softmax-weights.ts";
import type { Measured } from "./shortlist.ts";
import type { Mixes, SignalSet } from "./state.ts";

/** What a set of signals makes of measured items. An item that has none of them gets confidence 0. */
export interface Verdicts {
  /** The place of each item's likeliest category on its list. */
  readonly best: Int32Array;
  readonly confidences: Float32Array;
  /** Items × candidates. */
  readonly shares: Float32Array;
}

export function verdicts(measured: Measured, mixes: Mixes, allowed: SignalSet, sharpness = 1): Verdicts {
  const { rows, width, signals } = measured;
  const best = new Int32Array(rows).fill(-1);
  const confidences = new Float32Array(rows);
  const shares = new Float32Array(rows * width);
  const line = new Float64Array(width + 1);
  for (let item = 0; item < rows; item++) {
    const mix = mixes[signals[item] & allowed];
    if (!mix) continue;
    softmaxRow(measured, item, mix, line, sharpness);
    // Among equals the last wins, because an example's right category is listed first.
    for (let place = 0; place < width; place++) {
      shares[item * width + place] = line[place];
      if (best[item] < 0 || line[place] >= line[best[item]]) best[item] = place;
    }
    confidences[item] = line[best[item]];
  }
  return { best, confidences, shares };
}

export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / (values.length || 1);
}

export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor(share * values.length)];
}
