import { hashText } from "./folds.ts";

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed: string | number) {
  let drawn = 0;
  return () => hashText(`${seed} ${drawn++}`) / 2 ** 32;
}

/** Floats from -1 to 1. */
export function signedFloats(count: number, random: () => number) {
  return Float32Array.from({ length: count }, () => 2 * random() - 1);
}

export const range = (count: number) => [...Array(count).keys()];

export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>) {
  return a.length === b.length ? Math.max(0, ...range(a.length).map((at) => Math.abs(a[at] - b[at]))) : Number.NaN;
}

/** The slope of a function along each axis, by central differences. */
export function slopes(at: ArrayLike<number>, valueAt: (point: Float64Array) => number, step = 1e-5) {
  return range(at.length).map((axis) => {
    const moved = (by: number) => Float64Array.from(at, (value, index) => value + (index === axis ? by : 0));
    return (valueAt(moved(step)) - valueAt(moved(-step))) / (2 * step);
  });
}
