import { expect, test } from "vitest";
import { dot } from "../signals/features.testing.ts";
import { row } from "./matrix.ts";
import { largestGap, range, seeded, signedFloats } from "./random.testing.ts";
import { scoringKernel } from "./scoring-kernel.ts";
import { allCosines, placeVectors, unitVectors } from "./unit-vectors.ts";

const COUNT = 44;
const BYTES = COUNT * 4;
const kernel = scoringKernel();
const { call } = kernel;
const floats = (address, count = COUNT) => [...kernel.view(Float32Array, address, count)];
const integers = (address, count) => [...kernel.view(Int32Array, address, count)];
const rooms = (count) => range(count).map(() => kernel.reserve(BYTES));
const sum = (values) => values.reduce((total, value) => total + value, 0);

const scores = [...signedFloats(COUNT, seeded("scores")).map((value) => 6 * value)];
const scoresAt = kernel.put(Float32Array.from(scores));
const ranking = range(COUNT).sort((a, b) => scores[b] - scores[a]);

test("the maximum is found in any lane, and the total is the sum", () => {
  for (const place of range(8))
    expect(call.maximum(kernel.put(new Float32Array(8).fill(-9).with(place, -2)), 32)).toBe(-2);
  expect(call.total(scoresAt, BYTES)).toBeCloseTo(sum(scores), 4);
});

test.each([
  [1, -99],
  [7, -99],
  [COUNT, 2],
  [5, 99],
])("the %i largest scores above %i are those that sorting gives", (count, floor) => {
  const [positions, values] = rooms(2);
  const found = call.largest(scoresAt, BYTES, floor, count, positions, values);
  const expected = ranking.filter((at) => scores[at] > floor).slice(0, count);
  expect(integers(positions, found)).toEqual(expected);
  expect(floats(values, found)).toEqual(expected.map((at) => scores[at]));
});

test.each([0.5, 99])("the likeliest categories within a gap of %f have their softmax shares", (gap) => {
  const [positions, shares] = rooms(2);
  const found = call.likeliest(scoresAt, BYTES, gap, COUNT, positions, shares);
  const expected = ranking.filter((at) => scores[at] > scores[ranking[0]] - gap);
  expect(integers(positions, found)).toEqual(expected);
  for (const [rank, share] of floats(shares, found).entries()) {
    expect((share * sum(scores.map(Math.exp))) / Math.exp(scores[expected[rank]])).toBeCloseTo(1, 3);
  }
});

test("fusing adds the weighted terms to the bias, and never reads a term of weight 0", () => {
  const terms = signedFloats(3 * COUNT, seeded("terms")).fill(Number.NaN, COUNT, 2 * COUNT);
  const [out] = rooms(1);
  call.fuse(kernel.put(terms), kernel.put(Float32Array.of(2, 0, -0.5)), 3, scoresAt, BYTES, out);
  const expected = scores.map((bias, at) => bias + 2 * terms[at] - 0.5 * terms[2 * COUNT + at]);
  expect(largestGap(floats(out), expected)).toBeLessThan(1e-5);
});

test("roots and family sums take only the positive scores", () => {
  const [roots, scratch, sums] = rooms(3);
  const families = Int32Array.from(range(COUNT), (at) => at % 5);
  call.roots(scoresAt, BYTES, roots);
  call.familySums(scoresAt, kernel.put(families), COUNT, scratch, sums);
  const plainRoots = scores.map((score) => Math.sqrt(Math.max(score, 0) + 0.02));
  const plainSums = range(COUNT).map((at) =>
    sum(scores.filter((score, other) => score > 0.01 && other % 5 === at % 5)),
  );
  expect(largestGap(floats(roots), plainRoots)).toBeLessThan(1e-5);
  expect(largestGap(floats(sums), plainSums)).toBeLessThan(1e-4);
});

test("cosines are gathered by category, without those that are masked", () => {
  const [largest, sums, counts] = rooms(3);
  const [cosines, categories] = [Float32Array.of(0.25, 0.5, -2, 0.75, -0.125), Int32Array.of(0, 2, 1, 0, 2)];
  call.byCategory(kernel.put(cosines), kernel.put(categories), 5, largest, sums, counts);
  expect([largest, sums, counts].map((address) => floats(address, 3))).toEqual([
    [0.75, 0, 0.5],
    [1, 0, 0.375],
    [2, 0, 2],
  ]);
});

test("interning numbers hashes in the order in which they first come, though they collide", () => {
  const hashes = Uint32Array.of(7, 0, 7 + 16, 0xffffffff, 7, 15, 0, 7 + 16);
  const [table, keys] = rooms(2);
  const address = kernel.put(hashes);
  expect(call.intern(table, 7, keys, 0, address, hashes.length)).toBe(5);
  expect(integers(address, hashes.length)).toEqual([0, 1, 2, 3, 0, 4, 1, 2]);
  expect([...kernel.view(Uint32Array, keys, 5)]).toEqual([...new Set(hashes)]);
});

// Neither size is a whole number of SIMD values.
const matrix = { rows: 11, columns: 61, values: signedFloats(11 * 61, seeded("vectors")).fill(0, 10 * 61) };
const vectors = unitVectors(matrix, { centre: new Float32Array(61), parts: 1 });

test("cosines of vectors rounded to bytes are close to those of the floats, and 0 for a missing vector", () => {
  const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
  const expected = range(11).flatMap((a) => range(11).map((b) => cosine(row(matrix, a), row(matrix, b))));
  expect(largestGap(allCosines(vectors).values, expected)).toBeLessThan(0.005);
});

test("the neighbours' weights solve kernel ridge regression", () => {
  const [neighbours, ridge] = [[8, 2, 5, 1, 9], 0.1];
  const cosines = allCosines(vectors);
  const likeness = (a, b) => Math.exp(2 * (row(cosines, a)[b] - 1));
  const { values, scales } = placeVectors(kernel, vectors);
  const out = kernel.put(Float32Array.from(neighbours, (one) => row(cosines, 0)[one]));
  const [positions, room] = [kernel.put(Int32Array.from(neighbours)), kernel.reserve(100)];
  call.weighNeighbours(positions, out, 5, values, scales, vectors.columns * 2, ridge, room);
  const weights = floats(out, 5);
  for (const [at, one] of neighbours.entries()) {
    const line = neighbours.map((other) => likeness(one, other));
    expect(dot(line, weights) + ridge * weights[at]).toBeCloseTo(likeness(0, one), 5);
  }
});
