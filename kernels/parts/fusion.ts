import { addQueued, queueRow } from "./row-sum";

/** `out` = the bias plus each term times its weight. The terms are rows of `bytes`, one after the other. */
export function fuse(terms: usize, weights: usize, count: i32, bias: usize, bytes: usize, out: usize): void {
  memory.copy(out, bias, bytes);
  for (let term = 0; term < count; term++) {
    const weight = load<f32>(weights + term * 4);
    if (weight != 0) queueRow(terms + <usize>term * bytes, weight);
  }
  addQueued(out, bytes);
}

/** A concave copy of the scores, with which a mix can make more of a weak hint than a straight line does. */
export function roots(scores: usize, bytes: usize, out: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const positive = f32x4.pmax(v128.load(scores + at), f32x4.splat(0));
    v128.store(out + at, f32x4.sqrt(f32x4.add(positive, f32x4.splat(0.02))));
  }
}

/** Gives each category the sum of the positive scores in its family. `sums` has room for one float a category. */
export function familySums(scores: usize, families: usize, count: i32, sums: usize, out: usize): void {
  memory.fill(sums, 0, count * 4);
  for (let at = 0; at < count * 4; at += 16) {
    let lanes = i32x4.bitmask(f32x4.gt(v128.load(scores + at), f32x4.splat(0.01)));
    for (; lanes != 0; lanes &= lanes - 1) {
      const sum = sums + load<i32>(families + at + ctz(lanes) * 4) * 4;
      store<f32>(sum, load<f32>(sum) + load<f32>(scores + at + ctz(lanes) * 4));
    }
  }
  for (let at = 0; at < count * 4; at += 4) store<f32>(out + at, load<f32>(sums + load<i32>(families + at) * 4));
}
