import { shared } from "../../io/shared.ts";
import { hasVector, type Matrix, pickRows, row, zeros } from "../../learn/matrix.ts";
import { sharedVectors, type UnitVectors, unitVectors } from "../../learn/unit-vectors.ts";
import type { VectorSpace } from "../../learn/vector-space.ts";
import type { EncoderSpec } from "../../signals/features.ts";
import type { Example } from "../method.ts";
import type { Exemplars } from "./state.ts";

/** Sorting an item costs one product with each exemplar. */
const MAX_EXAMPLES = 10_000;
/** As many pairs of examples as the typical tightness counts for. */
const TIGHTNESS_PRIOR = 6;

export interface LabelledVectors {
  readonly vectors: Matrix;
  readonly categories: readonly number[];
}

/** The positions of the examples that serve as exemplars: all of a small category, and some of a large one. */
export function chooseExemplars(examples: readonly Example[]): number[] {
  const counts = new Map<number, number>();
  const ranks = examples.map(({ categories: [category] }) => {
    counts.set(category, (counts.get(category) ?? 0) + 1);
    return counts.get(category) as number;
  });
  return [...examples.keys()].sort((a, b) => ranks[a] - ranks[b]).slice(0, MAX_EXAMPLES);
}

export function stack(matrices: readonly Matrix[]): Matrix {
  const columns = Math.max(...matrices.map((matrix) => matrix.columns));
  const all = zeros(
    matrices.reduce((rows, matrix) => rows + matrix.rows, 0),
    columns,
  );
  let at = 0;
  for (const { values } of matrices) {
    all.values.set(values, at);
    at += values.length;
  }
  return all;
}

/** For each distinct vector, the rows that hold it. */
function copies(matrix: Matrix): number[][] {
  const found = new Map<string, number[]>();
  for (let at = 0; at < matrix.rows; at++) {
    if (!hasVector(matrix, at)) continue;
    const key = row(matrix, at).subarray(0, 6).join();
    if (!found.get(key)?.push(at)) found.set(key, [at]);
  }
  return [...found.values()];
}

export interface ExemplarSources {
  readonly encoder: EncoderSpec;
  readonly space: VectorSpace;
  readonly categories: number;
  readonly known: LabelledVectors;
  /** One for each category. */
  readonly names?: Matrix;
}

/** `items` has the row of `unlabelled` that each exemplar after the known ones came from. */
export function buildExemplars(sources: ExemplarSources, unlabelled?: Matrix): { model: Exemplars; items: number[] } {
  const { encoder, space, known, names } = sources;
  // A vector that examples of several categories share, such as a placeholder picture, speaks for none of them.
  const telling = copies(known.vectors)
    .filter((rows) => rows.every((at) => known.categories[at] === known.categories[rows[0]]))
    .map(([first]) => first);
  const items = unlabelled ? copies(unlabelled).map(([first]) => first) : [];
  const all = stack([pickRows(known.vectors, telling), pickRows(unlabelled ?? known.vectors, items)]);
  const vectors = sharedVectors(unitVectors({ ...all, columns: space.centre.length }, space));
  const categories = shared(Int32Array.from(telling, (at) => known.categories[at]));
  return {
    items,
    model: {
      encoder,
      space,
      vectors,
      categories,
      tightness: shared(tightness(vectors, categories, sources.categories)),
      names: names && sharedVectors(unitVectors(names)),
    },
  };
}

function tightness({ columns, values, scales }: UnitVectors, categories: Int32Array, count: number): Float32Array {
  const members = Array.from({ length: count }, (): number[] => []);
  for (const [at, category] of categories.entries()) members[category].push(at);
  const sum = new Float32Array(columns);
  const found = members.map((rows) => {
    if (rows.length < 2) return { pairs: 0, mean: 0 };
    sum.fill(0);
    for (const member of rows) {
      for (let at = 0; at < columns; at++) sum[at] += values[member * columns + at] * scales[member];
    }
    const pairs = rows.length * (rows.length - 1);
    return {
      pairs: pairs / 2,
      mean: (sum.reduce((squares, value) => squares + value * value, 0) - rows.length) / pairs,
    };
  });
  const measured = found.filter(({ pairs }) => pairs > 0);
  const typical = measured.reduce((total, { mean }) => total + mean, 0) / (measured.length || 1);
  return Float32Array.from(found, ({ pairs, mean }) =>
    Math.max(0, (pairs * mean + TIGHTNESS_PRIOR * typical) / (pairs + TIGHTNESS_PRIOR)),
  );
}
