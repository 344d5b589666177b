import { expect, test } from "vitest";
import { range, seeded } from "./random.testing.ts";
import { pickTypical } from "./typical.ts";

test("the picks are those of a greedy search that renews every gain at every step", () => {
  const random = seeded("typical");
  const [points, weights] = range(2).map(() => range(40).map(random));
  const alike = (a, b) => Math.fround(Math.exp(-20 * (points[a] - points[b]) ** 2));
  const worth = (picks) =>
    weights.reduce((sum, weight, at) => sum + weight * Math.max(...picks.map((pick) => alike(pick, at))), 0);
  const expected = [];
  while (expected.length < 8) {
    const worths = range(40).map((candidate) => worth([...expected, candidate]));
    expected.push(worths.indexOf(Math.max(...worths)));
  }
  const values = Float32Array.from(range(40).flatMap((a) => range(40).map((b) => alike(a, b))));
  expect(pickTypical({ rows: 40, columns: 40, values }, weights, 8)).toEqual(expected);
});

test("no row is picked twice, even when all are the same", () => {
  expect(pickTypical({ rows: 3, columns: 3, values: new Float32Array(9).fill(1) }, [1, 1, 1], 5)).toEqual([0, 1, 2]);
});
