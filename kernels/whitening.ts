// A square matrix here has rows of `size` floats, a multiple of 4, and only its lower triangle matters.
import { addScaled } from "./parts/vector";

export { heapBase } from "./parts/arena";

/** Adds each vector's products with itself to the matrix. */
export function addScatter(vectors: usize, count: i32, size: i32, matrix: usize): void {
  for (let row = 0; row < size; row++) {
    for (let vector = vectors, end = vectors + count * size * 4; vector < end; vector += size * 4) {
      addScaled(matrix + row * size * 4, vector, load<f32>(vector + row * 4), ((row + 4) & ~3) * 4);
    }
  }
}

function dot(first: usize, second: usize, count: i32): f32 {
  let sums = f32x4.splat(0);
  let at = 0;
  for (; at + 16 <= count * 4; at += 16)
    sums = f32x4.add(sums, f32x4.mul(v128.load(first + at), v128.load(second + at)));
  let sum = f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
  sum += f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3);
  for (; at < count * 4; at += 4) sum += load<f32>(first + at) * load<f32>(second + at);
  return sum;
}

/** Replaces the first `count` values of x by the y for which lower × y = x. */
export function solveLower(lower: usize, size: i32, x: usize, count: i32): void {
  for (let at = 0; at < count; at++) {
    const row = lower + at * size * 4;
    store<f32>(x + at * 4, (load<f32>(x + at * 4) - dot(row, x, at)) / load<f32>(row + at * 4));
  }
}

/** Replaces a positive definite matrix by its Cholesky factor. */
export function factorise(matrix: usize, size: i32): void {
  for (let at = 0; at < size; at++) {
    const row = matrix + at * size * 4;
    solveLower(matrix, size, row, at);
    store<f32>(row + at * 4, sqrt(load<f32>(row + at * 4) - dot(row, row, at)));
    memory.fill(row + at * 4 + 4, 0, (size - at - 1) * 4);
  }
}
