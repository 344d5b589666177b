import { shared } from "../io/shared.ts";
import { hasVector, type Matrix, row, zeros } from "./matrix.ts";
import { padded, type ScoringKernel, scoringKernel } from "./scoring-kernel.ts";

/** Vectors as bytes, each with the scale that makes its length 1. Zero rows pad the list to whole SIMD values. */
export interface UnitVectors {
  readonly rows: number;
  readonly columns: number;
  readonly values: Int8Array;
  readonly scales: Float32Array;
}

/** The mean of the rows that hold a vector. */
export function centreOf(matrix: Matrix): Float32Array {
  const sum = new Float64Array(matrix.columns);
  let count = 0;
  for (let index = 0; index < matrix.rows; index++) {
    if (!hasVector(matrix, index)) continue;
    count++;
    for (let at = 0; at < sum.length; at++) sum[at] += matrix.values[index * sum.length + at];
  }
  return Float32Array.from(sum, (value) => value / (count || 1));
}

/** Subtracts the centre from each row, gives each of its `parts` equal pieces the same length, and rounds it. */
export function unitVectors(matrix: Matrix, centre: Float32Array, parts = 1): UnitVectors {
  const columns = Math.ceil(matrix.columns / 8) * 8;
  const values = new Int8Array(padded(matrix.rows) * columns);
  const scales = new Float32Array(padded(matrix.rows));
  const centred = new Float32Array(matrix.columns);
  const size = matrix.columns / parts;
  for (let index = 0; index < matrix.rows; index++) {
    if (!hasVector(matrix, index)) continue;
    const vector = row(matrix, index);
    let largest = 0;
    for (let from = 0; from < matrix.columns; from += size) {
      let squares = 1e-12;
      for (let at = from; at < from + size; at++) squares += (vector[at] - centre[at]) ** 2;
      const scale = 1 / Math.sqrt(squares);
      for (let at = from; at < from + size; at++) {
        centred[at] = (vector[at] - centre[at]) * scale;
        largest = Math.max(largest, Math.abs(centred[at]));
      }
    }
    if (largest === 0) continue;
    let squares = 0;
    for (let at = 0; at < matrix.columns; at++) {
      const value = Math.round((centred[at] * 127) / largest);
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
