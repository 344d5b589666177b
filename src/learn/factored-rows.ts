import type { SparseMatrix } from "./matrix.ts";

/** Rows given as a product, items × terms times terms × features, which is far smaller than the rows themselves. */
export interface FactoredRows {
  readonly items: SparseMatrix;
  readonly terms: SparseMatrix;
}

/** For each feature, how often the items use it. */
export function columnUses({ items, terms }: FactoredRows): Float32Array {
  const termUses = new Int32Array(terms.rows);
  for (let at = 0; at < items.indexes.length; at++) termUses[items.indexes[at]]++;
  const uses = new Float32Array(terms.columns);
  for (let term = 0; term < terms.rows; term++) {
    for (let at = terms.starts[term]; at < terms.starts[term + 1]; at++) uses[terms.indexes[at]] += termUses[term];
  }
  return uses;
}

export function squaredLengths({ items, terms }: FactoredRows): Float32Array {
  const sums = new Float32Array(terms.columns);
  const owners = new Int32Array(terms.columns).fill(-1);
  const lengths = new Float32Array(items.rows);
  const { starts, indexes, values } = terms;
  for (let item = 0; item < items.rows; item++) {
    let length = 0;
    for (let outer = items.starts[item]; outer < items.starts[item + 1]; outer++) {
      const term = items.indexes[outer];
      for (let at = starts[term], end = starts[term + 1]; at < end; at++) {
        const feature = indexes[at];
        const before = owners[feature] === item ? sums[feature] : 0;
        const value = items.values[outer] * values[at];
        length += value * (value + 2 * before);
        sums[feature] = before + value;
        owners[feature] = item;
      }
    }
    lengths[item] = length;
  }
  return lengths;
}
