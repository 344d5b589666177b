import { type Matrix, row, zeros } from "../../learn/matrix.ts";

export interface Standard {
  readonly means: Float32Array;
  readonly scales: Float32Array;
}

// Shorter than a title's boolean row, so that the one penalty holds these many noisy columns back more than words.
const LENGTH = 1.5;

/** What gives each column of the rows that are present the mean 0 and the same spread. */
export function fitStandard(matrix: Matrix, present: readonly boolean[]): Standard {
  const sums = new Float64Array(matrix.columns);
  const squares = new Float64Array(matrix.columns);
  let count = 0;
  for (let at = 0; at < matrix.rows; at++) {
    if (!present[at]) continue;
    count++;
    const values = row(matrix, at);
    for (let column = 0; column < values.length; column++) {
      sums[column] += values[column];
      squares[column] += values[column] ** 2;
    }
  }
  const variances = squares.map((square, column) => Math.max(0, square / count - (sums[column] / count) ** 2));
  // The floor keeps a column that hardly varies in a few examples from swamping the others later.
  const floor = variances.reduce((sum, variance) => sum + variance, 0) / matrix.columns / 10 || 1;
  return {
    means: Float32Array.from(sums, (sum) => sum / count),
    scales: Float32Array.from(variances, (variance) => LENGTH / Math.sqrt((variance + floor) * matrix.columns)),
  };
}

/** A row that is not present becomes zeros, which stand for an average one. */
export function standardise(matrix: Matrix, present: readonly boolean[], { means, scales }: Standard): Matrix {
  const result = zeros(present.length, means.length);
  for (let at = 0; at < present.length; at++) {
    if (!present[at]) continue;
    const from = row(matrix, at);
    const to = row(result, at);
    for (let column = 0; column < to.length; column++) to[column] = (from[column] - means[column]) * scales[column];
  }
  return result;
}
