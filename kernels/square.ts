// Trims and resizes RGB bytes for src/signals/square.ts.
export { heapBase } from "./parts/arena";

/** Stores the left, top, right and bottom of the pixels that differ from the first by more than the tolerance. */
export function findContent(pixels: usize, width: i32, height: i32, tolerance: i32, box: usize): void {
  let left = width;
  let top = height;
  let right = 0;
  let bottom = 0;
  for (let y = 0; y < height; y++) {
    const row = pixels + <usize>(3 * y * width);
    let first = 0;
    while (first < width && isBorder(row + <usize>(3 * first), pixels, tolerance)) first++;
    if (first == width) continue;
    let end = width;
    while (end > right && isBorder(row + <usize>(3 * end - 3), pixels, tolerance)) end--;
    left = min(left, first);
    top = min(top, y);
    right = end;
    bottom = y + 1;
  }
  v128.store(box, i32x4(left, top, right, bottom));
}

function isBorder(pixel: usize, corner: usize, tolerance: i32): bool {
  const a = v128.load32_zero(pixel);
  const b = v128.load32_zero(corner);
  const distance = v128.or(i8x16.sub_sat_u(a, b), i8x16.sub_sat_u(b, a));
  return (i32x4.extract_lane(i8x16.sub_sat_u(distance, i8x16.splat(<i8>tolerance)), 0) & 0xffffff) == 0;
}

/**
 * For each of `side` outputs, stores its first input and the weights of `taps` inputs: the Catmull-Rom cubic, widened
 * when it shrinks. `taps` is at most `inputs`.
 */
export function weigh(inputs: i32, side: i32, taps: i32, table: usize): void {
  const step = <f32>inputs / <f32>side;
  const reach = max<f32>(step, 1);
  for (let output = 0; output < side; output++) {
    const entry = table + <usize>(4 * (taps + 1) * output);
    const centre = (<f32>output + 0.5) * step - 0.5;
    const first = max(0, min(<i32>ceil<f32>(centre - 2 * reach), inputs - taps));
    store<i32>(entry, first);
    let total: f32 = 0;
    for (let tap = 0; tap < taps; tap++) {
      const d = min<f32>(abs<f32>(<f32>(first + tap) - centre) / reach, 2);
      const weight: f32 = d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
      store<f32>(entry + <usize>(4 * tap), weight, 4);
      total += weight;
    }
    for (let at = entry + 4; at <= entry + <usize>(4 * taps); at += 4) store<f32>(at, load<f32>(at) / total);
  }
}

/** Blends rows into a line of floats, and then that line's pixels into a row of the square. */
export function resize(
  pixels: usize,
  stride: usize,
  width: usize,
  side: usize,
  down: usize,
  downTaps: usize,
  across: usize,
  acrossTaps: usize,
  line: usize,
  square: usize,
): void {
  for (let y: usize = 0; y < side; y++) {
    const rows = down + 4 * (downTaps + 1) * y;
    for (let at: usize = 0; at < 3 * width; at += 8) {
      let low = f32x4.splat(0);
      let high = low;
      let source = pixels + load<usize>(rows) * stride + at;
      for (let tap = rows + 4; tap <= rows + 4 * downTaps; tap += 4, source += stride) {
        const weight = v128.load32_splat(tap);
        const bytes = v128.load8x8_u(source);
        low = f32x4.add(low, f32x4.mul(weight, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(bytes))));
        high = f32x4.add(high, f32x4.mul(weight, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(bytes))));
      }
      v128.store(line + 4 * at, low);
      v128.store(line + 4 * at, high, 16);
    }
    for (let x: usize = 0; x < side; x++) {
      const columns = across + 4 * (acrossTaps + 1) * x;
      let sum = f32x4.splat(0.5);
      let source = line + 12 * load<usize>(columns);
      for (let tap = columns + 4; tap <= columns + 4 * acrossTaps; tap += 4, source += 12) {
        sum = f32x4.add(sum, f32x4.mul(v128.load32_splat(tap), v128.load(source)));
      }
      const whole = i32x4.trunc_sat_f32x4_s(sum);
      const shorts = i16x8.narrow_i32x4_s(whole, whole);
      // The fourth byte is rubbish, which the next pixel overwrites.
      v128.store32_lane(square + 3 * (y * side + x), i8x16.narrow_i16x8_u(shorts, shorts), 0);
    }
  }
}
