import type { SparseMatrix } from "./matrix.ts";

/** A sparse matrix whose rows `fill` writes, one call for each. */
export function sparseRows(
  rows: number,
  columns: number,
  fill: (row: number, add: (column: number, value: number) => void) => void,
): SparseMatrix {
  const starts = new Int32Array(rows + 1);
  const indexes: number[] = [];
  const values: number[] = [];
  const add = (column: number, value: number): void => {
    indexes.push(column);
    values.push(value);
  };
  for (let row = 0; row < rows; row++) {
    fill(row, add);
    starts[row + 1] = indexes.length;
  }
  return { rows, columns, starts, indexes: new Int32Array(indexes), values: new Float32Array(values) };
}

export function forEntries(matrix: SparseMatrix, row: number, visit: (column: number, value: number) => void): void {
  for (let at = matrix.starts[row]; at < matrix.starts[row + 1]; at++) visit(matrix.indexes[at], matrix.values[at]);
}
