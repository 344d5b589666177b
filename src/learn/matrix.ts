/** Row-major. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
}

/** Compressed sparse rows: row `r` has the entries from `starts[r]` up to `starts[r + 1]`. */
export interface SparseMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly starts: Int32Array;
  readonly indexes: Int32Array;
  readonly values: Float32Array;
}

export function zeros(rows: number, columns: number): Matrix {
  return { rows, columns, values: new Float32Array(rows * columns) };
}

/** A view, not a copy. */
export function row({ columns, values }: Matrix, index: number): Float32Array {
  return values.subarray(index * columns, (index + 1) * columns);
}

export function pickRows(matrix: Matrix, indexes: ArrayLike<number>): Matrix {
  const picked = zeros(indexes.length, matrix.columns);
  for (let at = 0; at < indexes.length; at++) picked.values.set(row(matrix, indexes[at]), at * matrix.columns);
  return picked;
}

/** A row of zeros stands for a vector that an item lacks. */
export function hasVector({ columns, values }: Matrix, item: number): boolean {
  for (let at = item * columns; at < (item + 1) * columns; at++) if (values[at] !== 0) return true;
  return false;
}
