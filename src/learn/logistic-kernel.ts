import { Kernel } from "../io/kernel.ts";
import { type Matrix, row, type SparseMatrix } from "./matrix.ts";

/** The inputs of a regression: the sparse columns, then the dense ones. */
export interface Rows {
  readonly sparse?: SparseMatrix;
  readonly dense?: Matrix;
}

export interface Shape {
  readonly classes: number;
  /** The numbers of sparse and of dense columns. */
  readonly terms: number;
  readonly width: number;
}

/**
 * `weights` holds the biases, then a row of classes for each sparse column, then a row of dense columns for each
 * class. Classes and dense columns are padded to a multiple of four.
 */
export interface Logistic extends Shape {
  readonly weights: Float32Array;
}

export type LogisticKernel = Kernel<{
  setModel(weights: number, classes: number, terms: number, width: number, scratch: number): void;
  setRows(starts: number, indexes: number, values: number, dense: number): void;
  predict(row: number): void;
  descend(...parameters: number[]): number;
  rescale(factor: number): void;
}>;

export function openKernel(): LogisticKernel {
  return new Kernel("logistic");
}

export function padded(count: number): number {
  return (count + 3) & ~3;
}

export function rowCount({ sparse, dense }: Rows): number {
  return sparse?.rows ?? dense?.rows ?? 0;
}

export function weightCount({ classes, terms, width }: Shape): number {
  return padded(classes) * (1 + terms + padded(width));
}

/** Where `weights` holds the weight of a sparse column for a class. */
export function termWeightAt({ classes }: Shape, term: number, label: number): number {
  return padded(classes) * (1 + term) + label;
}

/** Copies the rows into the kernel, and gives the arguments of `setRows`. */
export function putRows(kernel: LogisticKernel, rows: Rows): [number, number, number, number] {
  const { sparse, dense } = rows;
  const count = rowCount(rows);
  const stride = padded(dense?.columns ?? 0);
  const address = kernel.reserve(4 * count * stride);
  if (dense) {
    const copy = kernel.view(Float32Array, address, count * stride);
    for (let at = 0; at < count; at++) copy.set(row(dense, at), at * stride);
  }
  if (!sparse) return [kernel.reserve(4 * (count + 1)), 0, 0, address];
  return [kernel.put(sparse.starts), kernel.put(sparse.indexes), kernel.put(sparse.values), address];
}
