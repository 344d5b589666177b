// Two-dimensional Fourier transforms and band energies for src/signals/gist. A complex square is a plane of real
// parts followed by a plane of imaginary parts. Transforms run down the columns, four columns at a time.
export { heapBase } from "./parts/arena";

const CELLS: usize = 4;

/** The spectrum of a square of RGB bytes' brightness, less its mean: transposed, in bit-reversed order. */
export function spectrum(pixels: usize, side: usize, twiddles: usize, into: usize): void {
  const area = side * side;
  let total: i32 = 0;
  for (let at: usize = 0; at < area; at++) {
    const pixel = pixels + 3 * at;
    const grey = 77 * <i32>load<u8>(pixel) + 150 * <i32>load<u8>(pixel, 1) + 29 * <i32>load<u8>(pixel, 2);
    store<f32>(into + 4 * at, <f32>grey);
    total += grey >> 8;
  }
  // No band passes the mean, but its rounding errors would reach them all.
  const mean = f32x4.splat(<f32>((total / <i32>area) << 8));
  for (let at = into; at < into + 4 * area; at += 16) v128.store(at, f32x4.sub(v128.load(at), mean));
  memory.fill(into + 4 * area, 0, 4 * area);
  forwardColumns(into, side, twiddles);
  transposePlanes(into, side);
  forwardColumns(into, side, twiddles);
}

/** Filters the spectrum, transforms it back, and stores the square root of each cell's mean magnitude. */
export function band(
  spectrum: usize,
  side: usize,
  taps: usize,
  count: usize,
  bandSide: usize,
  twiddles: usize,
  scratch: usize,
  into: usize,
): void {
  const plane: usize = 4 * bandSide * bandSide;
  memory.fill(scratch, 0, 2 * plane);
  for (let tap = taps; tap < taps + 12 * count; tap += 12) {
    const source = spectrum + 4 * load<usize>(tap);
    const target = scratch + 4 * load<usize>(tap, 4);
    const gain = load<f32>(tap, 8);
    store<f32>(target, gain * load<f32>(source));
    store<f32>(target + plane, gain * load<f32>(source + 4 * side * side));
  }
  inverseColumns(scratch, bandSide, twiddles);
  transposePlanes(scratch, bandSide);
  inverseColumns(scratch, bandSide, twiddles);

  // Each row of cells is summed into its first row of samples.
  const cell = bandSide / CELLS;
  const stride: usize = 4 * bandSide;
  for (let cellRow: usize = 0; cellRow < CELLS; cellRow++) {
    const first = scratch + cellRow * cell * stride;
    for (let column = first; column < first + stride; column += 16) {
      let sum = f32x4.splat(0);
      for (let at = column; at < column + cell * stride; at += stride) {
        const re = v128.load(at);
        const im = v128.load(at + plane);
        sum = f32x4.add(sum, f32x4.sqrt(f32x4.add(f32x4.mul(re, re), f32x4.mul(im, im))));
      }
      v128.store(column, sum);
    }
    for (let cellColumn: usize = 0; cellColumn < CELLS; cellColumn++) {
      let total: f32 = 0;
      for (let at: usize = 0; at < cell; at++) total += load<f32>(first + 4 * (cellColumn * cell + at));
      store<f32>(into + 4 * (cellRow * CELLS + cellColumn), sqrt<f32>(total / <f32>(cell * cell)));
    }
  }
}

/** Decimation in frequency: rows in order become frequencies in bit-reversed order. */
function forwardColumns(square: usize, side: usize, twiddles: usize): void {
  const stride: usize = 4 * side;
  const plane: usize = stride * side;
  for (let half = side >> 1; half > 0; half >>= 1) {
    for (let pair: usize = 0; pair < side >> 1; pair++) {
      const k = pair & (half - 1);
      const cos = v128.load32_splat(twiddles + 8 * (half + k));
      const sin = v128.load32_splat(twiddles + 8 * (half + k), 4);
      const row = square + (2 * pair - k) * stride;
      for (let a = row, b = row + half * stride; a < row + stride; a += 16, b += 16) {
        const re = f32x4.sub(v128.load(a), v128.load(b));
        const im = f32x4.sub(v128.load(a + plane), v128.load(b + plane));
        v128.store(a, f32x4.add(v128.load(a), v128.load(b)));
        v128.store(a + plane, f32x4.add(v128.load(a + plane), v128.load(b + plane)));
        v128.store(b, f32x4.add(f32x4.mul(re, cos), f32x4.mul(im, sin)));
        v128.store(b + plane, f32x4.sub(f32x4.mul(im, cos), f32x4.mul(re, sin)));
      }
    }
  }
}

/** Decimation in time: frequencies in bit-reversed order become rows in order. */
function inverseColumns(square: usize, side: usize, twiddles: usize): void {
  const stride: usize = 4 * side;
  const plane: usize = stride * side;
  for (let half: usize = 1; half < side; half <<= 1) {
    for (let pair: usize = 0; pair < side >> 1; pair++) {
      const k = pair & (half - 1);
      const cos = v128.load32_splat(twiddles + 8 * (half + k));
      const sin = v128.load32_splat(twiddles + 8 * (half + k), 4);
      const row = square + (2 * pair - k) * stride;
      for (let a = row, b = row + half * stride; a < row + stride; a += 16, b += 16) {
        const aRe = v128.load(a);
        const aIm = v128.load(a + plane);
        const bRe = v128.load(b);
        const bIm = v128.load(b + plane);
        const re = f32x4.sub(f32x4.mul(bRe, cos), f32x4.mul(bIm, sin));
        const im = f32x4.add(f32x4.mul(bIm, cos), f32x4.mul(bRe, sin));
        v128.store(a, f32x4.add(aRe, re));
        v128.store(a + plane, f32x4.add(aIm, im));
        v128.store(b, f32x4.sub(aRe, re));
        v128.store(b + plane, f32x4.sub(aIm, im));
      }
    }
  }
}

/** Where a block of four by four waits while its mirror image takes its place. */
const SPARE = memory.data(64, 16);

function transposePlanes(square: usize, side: usize): void {
  const stride: usize = 4 * side;
  for (let plane = square; plane < square + 2 * stride * side; plane += stride * side) {
    for (let row: usize = 0; row < side; row += 4) {
      for (let column: usize = 0; column <= row; column += 4) {
        const lower = plane + row * stride + 4 * column;
        const upper = plane + column * stride + 4 * row;
        for (let line: usize = 0; line < 4; line++) v128.store(SPARE + 16 * line, v128.load(upper + line * stride));
        transposeBlock(lower, stride, upper, stride);
        transposeBlock(SPARE, 16, lower, stride);
      }
    }
  }
}

function transposeBlock(source: usize, sourceStride: usize, target: usize, stride: usize): void {
  const a = v128.load(source);
  const b = v128.load(source + sourceStride);
  const c = v128.load(source + 2 * sourceStride);
  const d = v128.load(source + 3 * sourceStride);
  const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
  const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
  const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
  const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
  v128.store(target, v128.shuffle<f32>(abLow, cdLow, 0, 1, 4, 5));
  v128.store(target + stride, v128.shuffle<f32>(abLow, cdLow, 2, 3, 6, 7));
  v128.store(target + 2 * stride, v128.shuffle<f32>(abHigh, cdHigh, 0, 1, 4, 5));
  v128.store(target + 3 * stride, v128.shuffle<f32>(abHigh, cdHigh, 2, 3, 6, 7));
}
