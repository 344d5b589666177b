import { expect, test } from "vitest";
import { Kernel } from "../io/kernel.ts";
import { dot } from "../signals/features.testing.ts";
import { row } from "./matrix.ts";
import { largestGap, range, seeded, signedFloats } from "./random.testing.ts";
import { centredSpace, project, whitenedSpace } from "./vector-space.ts";

const [ROWS, SIZE] = [150, 12];
// The first column varies far more than the others.
const values = signedFloats(ROWS * SIZE, seeded("space")).map((value, at) => (at % SIZE ? value : 8 * value));
const matrix = { rows: ROWS, columns: SIZE, values };
const column = (from, index) => from.values.filter((_, at) => at % SIZE === index);

test("the whitening kernel's factor times its transpose is the scatter matrix, and solving undoes the factor", () => {
  const kernel = new Kernel("whitening");
  const [lowerAt, xAt] = [kernel.reserve(SIZE * SIZE * 4), kernel.put(row(matrix, 0))];
  kernel.call.addScatter(kernel.put(values), ROWS, SIZE, lowerAt);
  kernel.call.factorise(lowerAt, SIZE);
  kernel.call.solveLower(lowerAt, SIZE, xAt, SIZE);
  const lower = range(SIZE).map((at) => kernel.view(Float32Array, lowerAt + at * SIZE * 4, SIZE));

  const scatter = range(SIZE).flatMap((a) => range(SIZE).map((b) => dot(column(matrix, a), column(matrix, b))));
  const product = lower.flatMap((a) => lower.map((b) => dot(a, b)));
  expect(largestGap(product, scatter)).toBeLessThan(0.01);
  const undone = lower.map((line) => dot(line, kernel.view(Float32Array, xAt, SIZE)));
  expect(largestGap(undone, row(matrix, 0))).toBeLessThan(1e-5);
});

test("projecting centres a vector and gives each part length 1, and a missing vector stays missing", () => {
  const few = { rows: 3, columns: 4, values: Float32Array.of(4, 5, 1, 9, 0, 0, 0, 0, -2, -3, 1, 5) };
  const expected = [0.6, 0.8, 0, 1, 0, 0, 0, 0, -0.6, -0.8, 0, -1];
  expect(largestGap(project(few, centredSpace(few, 2)).values, expected)).toBeLessThan(1e-6);
});

test("whitening scales the broadest direction down against the others", () => {
  const [centred, whitened] = [centredSpace(matrix), whitenedSpace(matrix, 1)].map((space) => {
    const [broad, narrow] = [0, 5].map((index) => column(project(matrix, space), index));
    return dot(broad, broad) / dot(narrow, narrow);
  });
  expect(whitened).toBeLessThan(centred / 1.5);
  expect(whitened).toBeGreaterThan(1);
});
