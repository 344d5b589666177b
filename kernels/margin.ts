// One-against-the-rest classifiers for 16 categories at a time, by dual coordinate descent on
//   ½‖w‖² + Σᵢ max(0, ±(tᵢ − w·xᵢ))² / 2λᵢ,
// which wants a score of at least tᵢ where tᵢ > 0 and of at most about 0 elsewhere. The rows are the product of two
// sparse matrices, items × terms and terms × features. A line is 16 floats: one cache line, four SIMD values.
export { heapBase } from "./parts/arena";

let itemStarts: usize = 0;
let itemTerms: usize = 0;
let itemValues: usize = 0;
let terms: i32 = 0;
let termStarts: usize = 0;
let termFeatures: usize = 0;
let termValues: usize = 0;

// A little room above 0 costs no accuracy and leaves far fewer weights.
const SLACK: f32 = 0.05;
const LINE = memory.data(64, 64);

export function setItems(starts: usize, indexes: usize, values: usize): void {
  itemStarts = starts;
  itemTerms = indexes;
  itemValues = values;
}

export function setTerms(count: i32, starts: usize, indexes: usize, values: usize): void {
  terms = count;
  termStarts = starts;
  termFeatures = indexes;
  termValues = values;
}

/** `out` = the sparse row times the lines. */
function multiplyRow(starts: usize, indexes: usize, values: usize, row: i32, lines: usize, out: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let at = load<i32>(starts + row * 4) * 4, end = load<i32>(starts + row * 4, 4) * 4; at < end; at += 4) {
    const line = lines + (load<u32>(indexes + at) << 6);
    const value = v128.load32_splat(values + at);
    a = f32x4.add(a, f32x4.mul(v128.load(line), value));
    b = f32x4.add(b, f32x4.mul(v128.load(line, 16), value));
    c = f32x4.add(c, f32x4.mul(v128.load(line, 32), value));
    d = f32x4.add(d, f32x4.mul(v128.load(line, 48), value));
  }
  v128.store(out, a);
  v128.store(out, b, 16);
  v128.store(out, c, 32);
  v128.store(out, d, 48);
}

/** Sums each term's features once, after which an item costs a line for each term instead of each feature. */
export function scoreTerms(weights: usize, termScores: usize): void {
  for (let term = 0; term < terms; term++) {
    inline.always(multiplyRow(termStarts, termFeatures, termValues, term, weights, termScores + (term << 6)));
  }
}

export function scoreItems(rows: usize, count: i32, termScores: usize, out: usize): void {
  for (let at = 0; at < count; at++) {
    multiplyRow(itemStarts, itemTerms, itemValues, load<i32>(rows + at * 4), termScores, out + (at << 6));
  }
}

/** LINE = the item's scores under the weights as they are now. */
function scoreExactly(item: i32, weights: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (
    let at = load<i32>(itemStarts + item * 4) * 4, end = load<i32>(itemStarts + item * 4, 4) * 4;
    at < end;
    at += 4
  ) {
    const term = termStarts + load<i32>(itemTerms + at) * 4;
    const outer = load<f32>(itemValues + at);
    for (let entry = load<i32>(term) * 4, last = load<i32>(term, 4) * 4; entry < last; entry += 4) {
      const line = weights + (load<u32>(termFeatures + entry) << 6);
      const value = f32x4.splat(outer * load<f32>(termValues + entry));
      a = f32x4.add(a, f32x4.mul(v128.load(line), value));
      b = f32x4.add(b, f32x4.mul(v128.load(line, 16), value));
      c = f32x4.add(c, f32x4.mul(v128.load(line, 32), value));
      d = f32x4.add(d, f32x4.mul(v128.load(line, 48), value));
    }
  }
  v128.store(LINE, a);
  v128.store(LINE, b, 16);
  v128.store(LINE, c, 32);
  v128.store(LINE, d, 48);
}

/** Adds the item times LINE to the weights. */
function update(item: i32, weights: usize): void {
  const a = v128.load(LINE);
  const b = v128.load(LINE, 16);
  const c = v128.load(LINE, 32);
  const d = v128.load(LINE, 48);
  for (
    let at = load<i32>(itemStarts + item * 4) * 4, end = load<i32>(itemStarts + item * 4, 4) * 4;
    at < end;
    at += 4
  ) {
    const term = termStarts + load<i32>(itemTerms + at) * 4;
    const outer = load<f32>(itemValues + at);
    for (let entry = load<i32>(term) * 4, last = load<i32>(term, 4) * 4; entry < last; entry += 4) {
      const line = weights + (load<u32>(termFeatures + entry) << 6);
      const value = f32x4.splat(outer * load<f32>(termValues + entry));
      v128.store(line, f32x4.add(v128.load(line), f32x4.mul(a, value)));
      v128.store(line, f32x4.add(v128.load(line, 16), f32x4.mul(b, value)), 16);
      v128.store(line, f32x4.add(v128.load(line, 32), f32x4.mul(c, value)), 32);
      v128.store(line, f32x4.add(v128.load(line, 48), f32x4.mul(d, value)), 48);
    }
  }
}

/** Turns the scores in LINE into the best change of each dual, or 0 where that is within the tolerance. */
function findSteps(targets: usize, duals: usize, norm: f32, ridge: f32, tolerance: f32): bool {
  const zero = f32x4.splat(0);
  const rate = f32x4.splat(1 / (norm + ridge));
  let any = zero;
  for (let lane: usize = 0; lane < 64; lane += 16) {
    const target = v128.load(targets + lane);
    const dual = v128.load(duals + lane);
    const slope = f32x4.sub(
      f32x4.sub(f32x4.pmax(target, f32x4.splat(SLACK)), v128.load(LINE + lane)),
      f32x4.mul(dual, f32x4.splat(ridge)),
    );
    const free = f32x4.add(dual, f32x4.mul(slope, rate));
    const bounded = v128.bitselect(f32x4.pmax(free, zero), f32x4.pmin(free, zero), f32x4.gt(target, zero));
    const change = f32x4.sub(bounded, dual);
    const matters = f32x4.gt(f32x4.abs(change), f32x4.mul(rate, f32x4.splat(tolerance)));
    v128.store(LINE + lane, v128.and(change, matters));
    any = v128.or(any, matters);
  }
  return v128.any_true(any);
}

/**
 * One pass over the listed rows. With `termScores` (from before the pass) it skips those that they show to be settled.
 * Returns how many rows moved.
 */
export function descend(
  rows: usize,
  count: i32,
  norms: usize,
  ridges: usize,
  targets: usize,
  duals: usize,
  weights: usize,
  termScores: usize,
  tolerance: f32,
): i32 {
  let moved = 0;
  for (let at = 0; at < count; at++) {
    const item = load<i32>(rows + at * 4);
    const norm = load<f32>(norms + item * 4);
    const ridge = load<f32>(ridges + item * 4);
    const target = targets + (item << 6);
    const dual = duals + (item << 6);
    if (termScores != 0) {
      inline.always(multiplyRow(itemStarts, itemTerms, itemValues, item, termScores, LINE));
      if (!inline.always(findSteps(target, dual, norm, ridge, tolerance))) continue;
    }
    scoreExactly(item, weights);
    if (!findSteps(target, dual, norm, ridge, tolerance)) continue;
    for (let lane: usize = 0; lane < 64; lane += 16) {
      v128.store(dual + lane, f32x4.add(v128.load(dual + lane), v128.load(LINE + lane)));
    }
    update(item, weights);
    moved++;
  }
  return moved;
}

/** Lists the rows that have a dual, and so a say in the weights. Returns how many. */
export function listSupport(rows: usize, count: i32, duals: usize, out: usize): i32 {
  let found = 0;
  for (let at = 0; at < count; at++) {
    const item = load<i32>(rows + at * 4);
    const dual = duals + (item << 6);
    const any = v128.or(
      v128.or(v128.load(dual), v128.load(dual, 16)),
      v128.or(v128.load(dual, 32), v128.load(dual, 48)),
    );
    if (v128.any_true(any)) store<i32>(out + found++ * 4, item);
  }
  return found;
}

/** Lists the weights whose size is above their feature's least: their places (feature × 16 + lane) and their values. */
export function listWeights(weights: usize, features: i32, leasts: usize, places: usize, values: usize): i32 {
  let found = 0;
  for (let place = 0; place < features * 16; place += 4) {
    let lanes = i32x4.bitmask(
      f32x4.gt(f32x4.abs(v128.load(weights + place * 4)), v128.load32_splat(leasts + (place >> 4) * 4)),
    );
    for (; lanes != 0; lanes &= lanes - 1, found++) {
      store<i32>(places + found * 4, place + ctz(lanes));
      store<f32>(values + found * 4, load<f32>(weights + (place + ctz(lanes)) * 4));
    }
  }
  return found;
}
