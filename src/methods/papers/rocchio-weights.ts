import type { SparseMatrix } from "../../learn/matrix.ts";
import { forEntries, sparseRows } from "../../learn/sparse-rows.ts";

export interface RocchioDocument {
  readonly words: readonly string[];
  readonly categories: readonly number[];
}

/**
 * The weight of word i for category j is own[i][j] − others[j] · totals[i]. The second term holds what γ takes away,
 * which touches every word of every category, so keeping it apart leaves `own` sparse.
 */
export interface RocchioWeights {
  readonly words: readonly string[];
  readonly own: SparseMatrix;
  readonly totals: Float32Array;
  readonly others: Float32Array;
}

/**
 * Gómez Hidalgo et al., section 4.4: β times the mean word counts of a category's documents, less γ times the mean of
 * the other documents, normalised to length 1.
 */
export function rocchioWeights(
  documents: readonly RocchioDocument[],
  categories: number,
  { beta, gamma }: { readonly beta: number; readonly gamma: number },
): RocchioWeights {
  const counts = new Map<string, { total: number; sums: Map<number, number> }>();
  const sizes = new Float64Array(categories);
  for (const document of documents) {
    const distinct = [...new Set(document.categories)];
    for (const category of distinct) sizes[category]++;
    for (const word of document.words) {
      const count = counts.get(word) ?? { total: 0, sums: new Map<number, number>() };
      counts.set(word, count);
      count.total++;
      for (const category of distinct) count.sums.set(category, (count.sums.get(category) ?? 0) + 1);
    }
  }
  const rows = [...counts.values()];
  const against = sizes.map((size) =>
    size === 0 || size === documents.length ? 0 : gamma / (documents.length - size),
  );
  // The total counts a category's own documents too, so their share of it is given back.
  const ownWeight = (category: number, sum: number): number => (beta / sizes[category] + against[category]) * sum;

  const squaredTotals = rows.reduce((sum, { total }) => sum + total ** 2, 0);
  const squares = against.map((factor) => factor ** 2 * squaredTotals);
  for (const { total, sums } of rows) {
    for (const [category, sum] of sums) {
      const taken = against[category] * total;
      squares[category] += (ownWeight(category, sum) - taken) ** 2 - taken ** 2;
    }
  }
  const lengths = squares.map((square) => (square > 0 ? Math.sqrt(square) : 1));
  return {
    words: [...counts.keys()],
    own: sparseRows(rows.length, categories, (word, add) => {
      for (const [category, sum] of rows[word].sums) add(category, ownWeight(category, sum) / lengths[category]);
    }),
    totals: Float32Array.from(rows, ({ total }) => total),
    others: Float32Array.from(against, (factor, category) => factor / lengths[category]),
  };
}

/** Section 4.1: the dot product of a caption's boolean vector with each category's, written into `into`. */
export function similarities(weights: RocchioWeights, words: readonly number[], into: Float64Array): Float64Array {
  const total = words.reduce((sum, word) => sum + weights.totals[word], 0);
  for (let category = 0; category < into.length; category++) into[category] = 0 - weights.others[category] * total;
  for (const word of words) {
    forEntries(weights.own, word, (category, value) => {
      into[category] += value;
    });
  }
  return into;
}
