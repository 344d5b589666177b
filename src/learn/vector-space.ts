import { Kernel } from "../io/kernel.ts";
import { shared } from "../io/shared.ts";
import { hasVector, type Matrix, pickRows, row } from "./matrix.ts";
import { spread } from "./sample.ts";

/** How an encoder's vectors are made fit to compare by their cosines. */
export interface VectorSpace {
  readonly centre: Float32Array;
  /** A vector is this many equal pieces, which are given the same length. */
  readonly parts: number;
  /** The Cholesky factor of the shrunk covariance. Dividing by it keeps a few broad traits from drowning the rest. */
  readonly spread?: Float32Array;
}

interface WhiteningKernel {
  addScatter(vectors: number, count: number, size: number, matrix: number): void;
  factorise(matrix: number, size: number): void;
  solveLower(lower: number, size: number, x: number, count: number): void;
}

/** This many times the mean variance is added in every direction, so that only the broadest are scaled down. */
const SHRINKAGE = 3;
const MIN_VECTORS = 100;
const MAX_VECTORS = 2000;

let instance: Kernel<WhiteningKernel> | undefined;

function withKernel<T>(work: (kernel: Kernel<WhiteningKernel>) => T): T {
  const kernel = instance ?? new Kernel<WhiteningKernel>("whitening");
  instance = kernel;
  return kernel.scoped(() => work(kernel));
}

function presentRows(matrix: Matrix): number[] {
  return [...Array(matrix.rows).keys()].filter((at) => hasVector(matrix, at));
}

/** Centred on the mean of the rows that hold a vector. */
export function centredSpace(matrix: Matrix, parts = 1): VectorSpace {
  const present = presentRows(matrix);
  const sum = new Float64Array(matrix.columns);
  for (const index of present)
    for (let at = 0; at < sum.length; at++) sum[at] += matrix.values[index * sum.length + at];
  return { centre: Float32Array.from(sum, (value) => value / (present.length || 1)), parts };
}

export function whitenedSpace(matrix: Matrix, parts: number): VectorSpace {
  const space = centredSpace(matrix, parts);
  const sample = project(pickRows(matrix, spread(presentRows(matrix), MAX_VECTORS)), space);
  const size = matrix.columns;
  if (sample.rows < MIN_VECTORS || size % 4 !== 0) return space;
  return withKernel((kernel) => {
    const [vectors, matrixAt] = [kernel.put(sample.values), kernel.reserve(size * size * 4)];
    kernel.call.addScatter(vectors, sample.rows, size, matrixAt);
    const scatter = kernel.view(Float32Array, matrixAt, size * size);
    for (let at = 0; at < size; at++) scatter[at * size + at] += (SHRINKAGE * sample.rows * parts) / size;
    kernel.call.factorise(matrixAt, size);
    return { ...space, spread: shared(scatter) };
  });
}

/** The rows in that space, at any length. A row of zeros stays one. */
export function project(matrix: Matrix, { centre, parts, spread: factor }: VectorSpace): Matrix {
  const projected = { ...matrix, values: new Float32Array(matrix.values.length) };
  const size = matrix.columns / parts;
  const present = presentRows(matrix);
  for (const index of present) {
    const [vector, out] = [row(matrix, index), row(projected, index)];
    for (let from = 0; from < matrix.columns; from += size) {
      let squares = 1e-12;
      for (let at = from; at < from + size; at++) squares += (vector[at] - centre[at]) ** 2;
      const scale = 1 / Math.sqrt(squares);
      for (let at = from; at < from + size; at++) out[at] = (vector[at] - centre[at]) * scale;
    }
  }
  if (!factor) return projected;
  return withKernel((kernel) => {
    const { columns, values } = projected;
    const [lower, vectors] = [kernel.put(factor), kernel.put(values)];
    for (const index of present) kernel.call.solveLower(lower, columns, vectors + index * columns * 4, columns);
    values.set(kernel.view(Float32Array, vectors, values.length));
    return projected;
  });
}
