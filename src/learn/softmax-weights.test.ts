import { expect, test } from "vitest";
import { dot } from "../signals/features.testing.ts";
import { largestGap, range, seeded, signedFloats, slopes } from "./random.testing.ts";
import { fitWeights, objective, softmaxRow } from "./softmax-weights.ts";

const [ROWS, WIDTH, TERMS, OTHERS] = [2000, 4, 4, 3];
const random = seeded("softmax");
const values = signedFloats(ROWS * (WIDTH + 1) * TERMS, random);
const categories = Int32Array.from(range(ROWS * WIDTH), (at) => (at * 3) % (WIDTH + OTHERS));
const lists = { rows: ROWS, width: WIDTH, terms: TERMS, others: OTHERS, categories, values };
const TRUE_WEIGHTS = [2, 0, -1, 0.5];

function plainShares(row, weights, bias = [], sharpness = 1) {
  const odds = range(WIDTH + 1).map((line) => {
    const score = dot(weights, values.subarray((row * (WIDTH + 1) + line) * TERMS));
    if (line === WIDTH) return OTHERS * Math.exp(sharpness * score);
    return Math.exp(sharpness * (score + (bias[categories[row * WIDTH + line]] ?? 0)));
  });
  return odds.map((one) => one / odds.reduce((sum, other) => sum + other));
}

const truths = range(ROWS).map((row) => {
  let left = random();
  return plainShares(row, TRUE_WEIGHTS).findIndex((share) => {
    left -= share;
    return left < 0;
  });
});
const problem = { lists, rows: range(40), truths, free: [0, 2, 3], prior: [1, 9, 0, -1], firmness: 0.7 };
const POINT = [0.4, -1.3, 2];
const withFree = ([a, b, c]) => Float64Array.of(a, 0, b, c);

function plainLoss(free) {
  const weights = withFree(free);
  const pull = problem.free.reduce((sum, term) => sum + (weights[term] - problem.prior[term]) ** 2, 0);
  const logLoss = problem.rows.reduce((sum, row) => sum - Math.log(plainShares(row, weights)[truths[row]]), 0);
  return logLoss + (problem.firmness * pull) / 2;
}

test("a row's shares are a softmax in which the last line stands for all the other categories", () => {
  const [out, bias] = [new Float64Array(WIDTH + 1), signedFloats(WIDTH + OTHERS, random)];
  softmaxRow(lists, 5, { weights: TRUE_WEIGHTS, bias }, out, 1.3);
  expect(largestGap(out, plainShares(5, TRUE_WEIGHTS, bias, 1.3))).toBeLessThan(1e-12);
});

test("the loss, its gradient and its Hessian agree with the formula and its finite differences", () => {
  const { loss, gradient, hessian } = objective(problem, withFree(POINT));
  expect(loss).toBeCloseTo(plainLoss(POINT), 9);
  expect(largestGap(gradient, slopes(POINT, plainLoss))).toBeLessThan(1e-5);
  const curvatures = range(3).flatMap((axis) => slopes(POINT, (moved) => slopes(moved, plainLoss, 1e-3)[axis], 1e-3));
  expect(largestGap(hessian, curvatures)).toBeLessThan(1e-3);
});

test("the fit finds the weights that drew the labels, even from a prior far away", () => {
  const { weights } = fitWeights({ ...problem, rows: range(ROWS), prior: [-15, 9, 15, 0], firmness: 0.01 });
  expect(largestGap(weights, TRUE_WEIGHTS)).toBeLessThan(0.2);
  expect(weights[1]).toBe(0);
});

test("with no rows the weights are the prior's", () => {
  expect([...fitWeights({ ...problem, rows: [] }).weights]).toEqual([1, 0, 0, -1]);
});
