// Rows of scores are padded to whole SIMD values, so `bytes` is a multiple of 16.

function sumLanes(lanes: v128): f32 {
  return (
    f32x4.extract_lane(lanes, 0) +
    f32x4.extract_lane(lanes, 1) +
    (f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3))
  );
}

/** Writes the positions and values of the `count` largest values above `floor`, largest first. Returns how many. */
export function largest(row: usize, bytes: usize, floor: f32, count: i32, positions: usize, values: usize): i32 {
  let found = 0;
  let least = floor;
  for (let at: usize = 0; at < bytes; at += 16) {
    let lanes = i32x4.bitmask(f32x4.gt(v128.load(row + at), f32x4.splat(least)));
    for (; lanes != 0; lanes &= lanes - 1) {
      const position = <i32>(at >> 2) + ctz(lanes);
      const value = load<f32>(row + position * 4);
      if (value <= least) continue;
      let rank = found < count ? found++ : count - 1;
      for (; rank > 0 && load<f32>(values + rank * 4 - 4) < value; rank--) {
        store<f32>(values + rank * 4, load<f32>(values + rank * 4 - 4));
        store<i32>(positions + rank * 4, load<i32>(positions + rank * 4 - 4));
      }
      store<f32>(values + rank * 4, value);
      store<i32>(positions + rank * 4, position);
      if (found == count) least = load<f32>(values + count * 4 - 4);
    }
  }
  return found;
}

export function maximum(row: usize, bytes: usize): f32 {
  let most = v128.load(row);
  for (let at: usize = 16; at < bytes; at += 16) most = f32x4.pmax(most, v128.load(row + at));
  most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
  return max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1));
}

export function total(row: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) sum = f32x4.add(sum, v128.load(row + at));
  return sumLanes(sum);
}

/** e to the x for x ≤ 0, within about one part in 20,000. */
function exponentials(x: v128): v128 {
  // Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
  const shift = f32x4.splat(12582912);
  const power = f32x4.mul(f32x4.pmax(x, f32x4.splat(-60)), f32x4.splat(Mathf.LOG2E));
  const shifted = f32x4.add(power, shift);
  const rest = f32x4.mul(f32x4.sub(power, f32x4.sub(shifted, shift)), f32x4.splat(Mathf.LN2));
  let series = f32x4.add(f32x4.mul(rest, f32x4.splat(1.0 / 24)), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

/** Writes the likeliest categories under a softmax, and how many: two, and those less than `gap` behind. */
export function likeliest(row: usize, bytes: usize, gap: f32, count: i32, positions: usize, shares: usize): i32 {
  const most = maximum(row, bytes);
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    sums = f32x4.add(sums, exponentials(f32x4.sub(v128.load(row + at), f32x4.splat(most))));
  }
  let found = largest(row, bytes, most - gap, count, positions, shares);
  if (found < 2) found = largest(row, bytes, -1e20, 2, positions, shares);
  for (let at = shares, sum = sumLanes(sums); at < shares + found * 4; at += 4) {
    store<f32>(at, f32x4.extract_lane(exponentials(f32x4.splat(load<f32>(at) - most)), 0) / sum);
  }
  return found;
}
