import { shared } from "../io/shared.ts";
import { type Matrix, row, zeros } from "./matrix.ts";
import { padded, type ScoringKernel, scoringKernel } from "./scoring-kernel.ts";
import { centredSpace, project, type VectorSpace } from "./vector-space.ts";

/** Vectors as bytes, each with the scale that makes its length 1. Zero rows pad the list to whole SIMD values. */
export interface UnitVectors {
  readonly rows: number;
  readonly columns: number;
  readonly values: Int8Array;
  readonly scales: Float32Array;
}

/** The rows in a space, which by default is centred on their own mean, rounded to bytes. */
export function unitVectors(matrix: Matrix, space: VectorSpace = centredSpace(matrix)): UnitVectors {
  const projected = project(matrix, space);
  const columns = Math.ceil(matrix.columns / 8) * 8;
  const values = new Int8Array(padded(matrix.rows) * columns);
  const scales = new Float32Array(padded(matrix.rows));
  for (let index = 0; index < matrix.rows; index++) {
    const vector = row(projected, index);
    let largest = 0;
    for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at]));
    if (largest === 0) continue;
    let squares = 0;
    for (let at = 0; at < vector.length; at++) {
      const value = Math.floor((vector[at] * 127) / largest + 0.5);
      values[index * columns + at] = value;
      squares += value * value;
    }
    scales[index] = 1 / Math.sqrt(squares);
  }
  return { rows: matrix.rows, columns, values, scales };
}

export function sharedVectors(vectors: UnitVectors): UnitVectors {
  return { ...vectors, values: shared(vectors.values), scales: shared(vectors.scales) };
}

/** Vectors in a kernel's memory, as its `cosines` takes them. */
export interface PlacedVectors {
  readonly values: number;
  readonly scales: number;
  /** Padded. */
  readonly count: number;
}

export function placeVectors(kernel: ScoringKernel, { values, scales }: UnitVectors): PlacedVectors {
  const address = kernel.reserve(values.length * 2);
  kernel.view(Int16Array, address, values.length).set(values);
  return { values: address, scales: kernel.put(scales), count: scales.length };
}

/** The cosine between each two of the vectors. */
export function allCosines(vectors: UnitVectors): Matrix {
  const kernel = scoringKernel();
  const { values, scales, count } = placeVectors(kernel, vectors);
  const out = kernel.reserve(count * count * 4);
  kernel.call.cosines(values, scales, count, values, scales, count, vectors.columns * 2, out);
  const cosines = zeros(vectors.rows, vectors.rows);
  for (let at = 0; at < vectors.rows; at++)
    row(cosines, at).set(kernel.view(Float32Array, out + at * count * 4, vectors.rows));
  return cosines;
}
