// Multiclass logistic regression on rows that have a sparse part, a dense part or both.
// src/learn/logistic-kernel.ts describes the layout of the weights.
import { addScaled, scale as multiply } from "./parts/vector";

export { heapBase } from "./parts/arena";

// Most classes are all but impossible for most rows, and their dense weights are not worth a pass.
const NEGLIGIBLE: f32 = 2e-4;

let classes: i32 = 0;
let classBytes: usize = 0;
let denseBytes: usize = 0;
let biases: usize = 0;
let sparseWeights: usize = 0;
let denseWeights: usize = 0;
let scores: usize = 0;

let starts: usize = 0;
let indexes: usize = 0;
let values: usize = 0;
let dense: usize = 0;

/** `scratch` has room for one value a class, and is where `predict` leaves its answer. */
export function setModel(weights: usize, classCount: i32, terms: i32, width: i32, scratch: usize): void {
  classes = classCount;
  classBytes = ((classCount + 3) & ~3) << 2;
  denseBytes = ((width + 3) & ~3) << 2;
  biases = weights;
  sparseWeights = biases + classBytes;
  denseWeights = sparseWeights + usize(terms) * classBytes;
  scores = scratch;
}

export function setRows(rowStarts: usize, rowIndexes: usize, rowValues: usize, denseRows: usize): void {
  starts = rowStarts;
  indexes = rowIndexes;
  values = rowValues;
  dense = denseRows;
}

/** The sums of each vector's lanes, side by side. */
function laneSums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
}

/** Four classes at a time, so that each part of the row is loaded once for four products. */
function setDenseScores(row: usize, scale: f32): void {
  const bytes = denseBytes;
  let first = denseWeights;
  for (let to: usize = 0; to < classBytes; to += 16, first += 4 * bytes) {
    const second = first + bytes;
    const third = second + bytes;
    const fourth = third + bytes;
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at: usize = 0; at < bytes; at += 16) {
      const x = v128.load(row + at);
      a = f32x4.add(a, f32x4.mul(x, v128.load(first + at)));
      b = f32x4.add(b, f32x4.mul(x, v128.load(second + at)));
      c = f32x4.add(c, f32x4.mul(x, v128.load(third + at)));
      d = f32x4.add(d, f32x4.mul(x, v128.load(fourth + at)));
    }
    v128.store(scores + to, f32x4.add(v128.load(biases + to), f32x4.mul(laneSums(a, b, c, d), f32x4.splat(scale))));
  }
}

/** e to the power of x, for x ≤ 0. It stops at e^-30, since products that underflow are slow. */
function exponential(x: v128): v128 {
  const power = f32x4.mul(f32x4.pmax(x, f32x4.splat(-30)), f32x4.splat(Mathf.LOG2E));
  const whole = f32x4.nearest(power);
  const rest = f32x4.mul(f32x4.sub(power, whole), f32x4.splat(Mathf.LN2));
  let series = f32x4.add(f32x4.mul(rest, f32x4.splat(1.0 / 120)), f32x4.splat(1.0 / 24));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1.0 / 6));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(0.5));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  series = f32x4.add(f32x4.mul(series, rest), f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23));
}

/** Turns the scores into probabilities that add up to `mass`. */
function softmax(mass: f32): void {
  const first = scores;
  const end = first + classBytes;
  for (let spare = first + (classes << 2); spare < end; spare += 4) store<f32>(spare, -f32.MAX_VALUE);
  let top = v128.load(first);
  for (let at = first; at < end; at += 16) top = f32x4.pmax(top, v128.load(at));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 2, 3, 0, 1));
  top = f32x4.pmax(top, v128.shuffle<f32>(top, top, 1, 0, 3, 2));
  let sum = f32x4.splat(0);
  for (let at = first; at < end; at += 16) {
    const value = exponential(f32x4.sub(v128.load(at), top));
    v128.store(at, value);
    sum = f32x4.add(sum, value);
  }
  const factor = f32x4.div(f32x4.splat(mass), laneSums(sum, sum, sum, sum));
  for (let at = first; at < end; at += 16) v128.store(at, f32x4.mul(v128.load(at), factor));
}

function setProbabilities(row: i32, scale: f32, mass: f32): void {
  setDenseScores(dense + usize(row) * denseBytes, scale);
  const end = load<i32>(starts + (row << 2), 4);
  for (let at = load<i32>(starts + (row << 2)); at < end; at++) {
    const weights = sparseWeights + usize(load<i32>(indexes + (at << 2))) * classBytes;
    addScaled(scores, weights, scale * load<f32>(values + (at << 2)), classBytes);
  }
  softmax(mass);
}

export function predict(row: i32): void {
  setProbabilities(row, 1, 1);
}

/** Moves the weights by `step` times the outer product of the row and the errors that `scores` holds. */
function moveWeights(row: i32, step: f32): void {
  const end = load<i32>(starts + (row << 2), 4);
  for (let at = load<i32>(starts + (row << 2)); at < end; at++) {
    const weights = sparseWeights + usize(load<i32>(indexes + (at << 2))) * classBytes;
    addScaled(weights, scores, step * load<f32>(values + (at << 2)), classBytes);
  }
  if (denseBytes == 0) return;
  for (let k = 0; k < classes; k++) {
    const error = load<f32>(scores + (k << 2));
    if (abs(error) < NEGLIGIBLE) continue;
    addScaled(denseWeights + usize(k) * denseBytes, dense + usize(row) * denseBytes, step * error, denseBytes);
  }
}

/**
 * One gradient step for each row of `order`, at a rate that falls evenly from `firstRate` towards `lastRate`.
 * The true weights are `scale` times those stored, so that the L2 penalty shrinks them all with one product.
 * Returns the new scale.
 */
export function descend(
  order: usize,
  count: i32,
  targetStarts: usize,
  targetClasses: usize,
  targetWeights: usize,
  firstRate: f64,
  lastRate: f64,
  penalty: f64,
  scale: f64,
): f64 {
  let current = scale;
  for (let step = 0; step < count; step++) {
    const row = load<i32>(order + (step << 2));
    const rate = firstRate + ((lastRate - firstRate) * step) / count;
    const first = load<i32>(targetStarts + (row << 2));
    const end = load<i32>(targetStarts + (row << 2), 4);
    let mass: f32 = 0;
    for (let at = first; at < end; at++) mass += load<f32>(targetWeights + (at << 2));
    setProbabilities(row, f32(current), mass);
    for (let at = first; at < end; at++) {
      const error = scores + (load<i32>(targetClasses + (at << 2)) << 2);
      store<f32>(error, load<f32>(error) - load<f32>(targetWeights + (at << 2)));
    }
    current /= 1 + rate * penalty;
    addScaled(biases, scores, f32(-rate), classBytes);
    moveWeights(row, f32(-rate / current));
  }
  return current;
}

/** Multiplies every weight but the biases. */
export function rescale(factor: f32): void {
  const end = denseWeights + (classBytes >> 2) * denseBytes;
  multiply(sparseWeights, factor, end - sparseWeights, sparseWeights);
}
