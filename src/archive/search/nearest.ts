import type { VectorSignal } from "../../collection/store/tables.ts";
import { NO_VECTOR, type Sketches } from "../index/sketches.ts";
import { searchDialect } from "../store/search-dialect.ts";
import { best } from "./best.ts";
import type { View } from "./view.ts";

export const SHORTLIST = 300;

export interface Probe {
  readonly signal: VectorSignal;
  readonly sketches: Sketches;
  readonly vector: Float32Array;
}

/** By key, the estimated cosine of each item with the probe. */
export function estimateCosines(
  { shown, scratch }: View,
  { sketches, vector }: Probe,
  revision = sketches.revision,
): Float32Array {
  const cosines = scratch.take(Float32Array, shown.length);
  sketches.estimate(vector, revision, cosines);
  return cosines;
}

/** The exact cosines of those keys whose estimate, plus their share of a bonus, is highest. */
export function shortlist(
  { index: { collection }, scratch }: View,
  { signal, sketches, vector }: Probe,
  cosines: Float32Array,
  keys: Int32Array,
  size: number,
  bonus?: Float32Array,
): Promise<Map<number, number>> {
  const values = scratch.take(Float64Array, keys.length);
  for (let at = 0; at < keys.length; at++) values[at] = cosines[keys[at]] + (bonus ? bonus[keys[at]] : 0);
  const chosen = best(keys, values, size).flatMap(([, key]) => (cosines[key] === NO_VECTOR ? [] : key));
  return searchDialect(collection.dialect).dotProducts(collection.db, signal, sketches.encoder, vector, chosen);
}
