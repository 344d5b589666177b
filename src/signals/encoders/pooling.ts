/** The direction of the sum of the rows from `first` up to `end`, at unit length. */
export function meanDirection(rows: Float32Array, width: number, first: number, end: number): Float32Array {
  const sum = rows.slice(first * width, (first + 1) * width);
  for (let start = (first + 1) * width; start < end * width; start += width) {
    for (let at = 0; at < width; at++) sum[at] += rows[start + at];
  }
  let squares = 0;
  for (let at = 0; at < width; at++) squares += sum[at] * sum[at];
  const length = Math.sqrt(squares) || 1;
  for (let at = 0; at < width; at++) sum[at] /= length;
  return sum;
}
