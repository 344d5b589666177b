// Adds several scaled rows to one. In a single sweep the sums stay in registers and the rows' cache misses overlap.
// Rows are added in the order given, so the result does not depend on where a list is cut.
import { MAX_TERMS } from "./terms";

/** 8 bytes a row: its address and its factor. */
const QUEUE = memory.data(MAX_TERMS * 8, 16);
let end: usize = QUEUE;

export function queueRow(row: usize, factor: f32): void {
  store<u32>(end, row);
  store<f32>(end, factor, 4);
  end += 8;
}

/** Adds the queued rows to the target, and empties the queue. `bytes` is a multiple of 16. */
export function addQueued(target: usize, bytes: usize): void {
  const last = end;
  if (last == QUEUE) return;
  end = QUEUE;
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    let a = v128.load(target + at);
    let b = v128.load(target + at, 16);
    let c = v128.load(target + at, 32);
    let d = v128.load(target + at, 48);
    for (let entry = QUEUE; entry < last; entry += 8) {
      const from = load<usize>(entry) + at;
      const factor = v128.load32_splat(entry, 4);
      a = f32x4.add(a, f32x4.mul(v128.load(from), factor));
      b = f32x4.add(b, f32x4.mul(v128.load(from, 16), factor));
      c = f32x4.add(c, f32x4.mul(v128.load(from, 32), factor));
      d = f32x4.add(d, f32x4.mul(v128.load(from, 48), factor));
    }
    v128.store(target + at, a);
    v128.store(target + at, b, 16);
    v128.store(target + at, c, 32);
    v128.store(target + at, d, 48);
  }
  for (; at < bytes; at += 16) {
    let sum = v128.load(target + at);
    for (let entry = QUEUE; entry < last; entry += 8) {
      sum = f32x4.add(sum, f32x4.mul(v128.load(load<usize>(entry) + at), v128.load32_splat(entry, 4)));
    }
    v128.store(target + at, sum);
  }
}
