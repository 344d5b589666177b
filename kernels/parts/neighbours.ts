// Vectors are 16-bit integers, each with a float scale that makes its length 1. `bytes`, the size of one, is a
// multiple of 16. Integer sums are exact, so a cosine does not depend on what is computed beside it.

/** The sums of the lanes of a, b, c and d, as floats. */
function sums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = i32x4.add(v128.shuffle<i32>(a, b, 0, 4, 1, 5), v128.shuffle<i32>(a, b, 2, 6, 3, 7));
  const cd = i32x4.add(v128.shuffle<i32>(c, d, 0, 4, 1, 5), v128.shuffle<i32>(c, d, 2, 6, 3, 7));
  return f32x4.convert_i32x4_s(i32x4.add(v128.shuffle<i32>(ab, cd, 0, 1, 4, 5), v128.shuffle<i32>(ab, cd, 2, 3, 6, 7)));
}

/** Writes a row of `count` cosines for each query. `count` is a multiple of 4, and `queryCount` of 2. */
export function cosines(
  queries: usize,
  queryScales: usize,
  queryCount: i32,
  vectors: usize,
  scales: usize,
  count: i32,
  bytes: u32,
  out: usize,
): void {
  for (let vector = 0; vector < count; vector += 4) {
    for (let query = 0; query < queryCount; query += 2) {
      let a0 = i32x4.splat(0);
      let a1 = a0;
      let a2 = a0;
      let a3 = a0;
      let b0 = a0;
      let b1 = a0;
      let b2 = a0;
      let b3 = a0;
      let at = vectors + vector * bytes;
      for (let from = queries + query * bytes, end = from + bytes; from < end; from += 16, at += 16) {
        const a = v128.load(from);
        const b = v128.load(from + bytes);
        let other = v128.load(at);
        a0 = i32x4.add(a0, i32x4.dot_i16x8_s(a, other));
        b0 = i32x4.add(b0, i32x4.dot_i16x8_s(b, other));
        other = v128.load(at + bytes);
        a1 = i32x4.add(a1, i32x4.dot_i16x8_s(a, other));
        b1 = i32x4.add(b1, i32x4.dot_i16x8_s(b, other));
        other = v128.load(at + 2 * bytes);
        a2 = i32x4.add(a2, i32x4.dot_i16x8_s(a, other));
        b2 = i32x4.add(b2, i32x4.dot_i16x8_s(b, other));
        other = v128.load(at + 3 * bytes);
        a3 = i32x4.add(a3, i32x4.dot_i16x8_s(a, other));
        b3 = i32x4.add(b3, i32x4.dot_i16x8_s(b, other));
      }
      const sizes = v128.load(scales + vector * 4);
      const cell = out + (query * count + vector) * 4;
      v128.store(cell, f32x4.mul(f32x4.mul(sums(a0, a1, a2, a3), sizes), v128.load32_splat(queryScales + query * 4)));
      const second = v128.load32_splat(queryScales + query * 4, 4);
      v128.store(cell + count * 4, f32x4.mul(f32x4.mul(sums(b0, b1, b2, b3), sizes), second));
    }
  }
}

/** For each category: the largest cosine among its vectors, their sum, and their number. Those under -1 are left out. */
export function byCategory(row: usize, categories: usize, count: i32, largest: usize, sum: usize, number: usize): void {
  for (let at = 0; at < count * 4; at += 4) {
    const cosine = load<f32>(row + at);
    if (cosine < -1.5) continue;
    const category = load<i32>(categories + at) * 4;
    if (cosine > load<f32>(largest + category)) store<f32>(largest + category, cosine);
    store<f32>(sum + category, load<f32>(sum + category) + cosine);
    store<f32>(number + category, load<f32>(number + category) + 1);
  }
}

function likeness(cosine: f32): f32 {
  return Mathf.exp(2 * (cosine - 1));
}

function dot(first: usize, second: usize, bytes: u32): f32 {
  let sum = i32x4.splat(0);
  for (let at: u32 = 0; at < bytes; at += 16) {
    sum = i32x4.add(sum, i32x4.dot_i16x8_s(v128.load(first + at), v128.load(second + at)));
  }
  return f32x4.extract_lane(sums(sum, sum, sum, sum), 0);
}

function cell(triangle: usize, row: i32, column: i32): usize {
  return triangle + row * (row + 1) * 2 + column * 4;
}

/**
 * Kernel ridge regression on an item's nearest vectors alone. Replaces its cosines with them by the weight of each
 * one's label, solving (K + ridge × I) w = k by Cholesky's method. `room` holds `count` squared floats.
 */
export function weighNeighbours(
  positions: usize,
  values: usize,
  count: i32,
  vectors: usize,
  scales: usize,
  bytes: u32,
  ridge: f32,
  room: usize,
): void {
  for (let row = 0; row < count; row++) {
    const own = load<i32>(positions + row * 4);
    let value = likeness(load<f32>(values + row * 4));
    for (let column = 0; column <= row; column++) {
      const other = load<i32>(positions + column * 4);
      const size = load<f32>(scales + own * 4) * load<f32>(scales + other * 4);
      let sum: f32 =
        column == row ? 1 + ridge : likeness(size * dot(vectors + own * bytes, vectors + other * bytes, bytes));
      for (let at = 0; at < column; at++) sum -= load<f32>(cell(room, row, at)) * load<f32>(cell(room, column, at));
      const entry = column == row ? sqrt(sum) : sum / load<f32>(cell(room, column, column));
      store<f32>(cell(room, row, column), entry);
      value = column == row ? value / entry : value - entry * load<f32>(values + column * 4);
    }
    store<f32>(values + row * 4, value);
  }
  for (let row = count - 1; row >= 0; row--) {
    let value = load<f32>(values + row * 4);
    for (let at = row + 1; at < count; at++) value -= load<f32>(cell(room, at, row)) * load<f32>(values + at * 4);
    store<f32>(values + row * 4, value / load<f32>(cell(room, row, row)));
  }
}
