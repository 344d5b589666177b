import { expect, test } from "vitest";
import { Kernel } from "../io/kernel.ts";
import { dot, testFeatures } from "../signals/features.testing.ts";
import { columnUses, squaredLengths } from "./factored-rows.ts";
import { KEPT } from "./held-scores.ts";
import { BLOCK, fitBlocks } from "./margin.ts";
import { fitFolds } from "./margin-folds.ts";
import { largestGap, range, seeded, slopes } from "./random.testing.ts";
import { forEntries, sparseRows } from "./sparse-rows.ts";

const [ITEMS, TERMS, FEATURES, CATEGORIES] = [80, 50, 70, 20];
const random = seeded("margin");
const anyOf = (count) => Math.floor(random() * count);
const rows = {
  items: sparseRows(ITEMS, TERMS, (item, add) => {
    add(item % CATEGORIES, 0.8);
    for (const _ of range(2)) add(CATEGORIES + anyOf(TERMS - CATEGORIES), 0.4 * random());
  }),
  terms: sparseRows(TERMS, FEATURES, (term, add) => {
    add(term, 1);
    for (const _ of range(3)) add(TERMS + anyOf(FEATURES - TERMS), 0.3 * random());
  }),
};
// Every fifth label is soft, and the items count unequally.
const targets = sparseRows(ITEMS, CATEGORIES, (item, add) => {
  add(item % CATEGORIES, item % 5 ? 1 : 0.6);
  if (item % 5 === 0) add((item + 1) % CATEGORIES, 0.4);
});
const weights = Float32Array.from(range(ITEMS), (item) => (item % 3 ? 1 : 0.5));
const lesson = { rows, lengths: squaredLengths(rows), uses: columnUses(rows), targets, weights };
const task = { ...lesson, held: new Int32Array(), finish: true, blocks: [0, 1] };

const dense = range(ITEMS).map((item) => {
  const values = new Float64Array(FEATURES);
  forEntries(rows.items, item, (term, outer) =>
    forEntries(rows.terms, term, (feature, inner) => {
      values[feature] += outer * inner;
    }),
  );
  return values;
});
const denseTargets = range(ITEMS).map((item) => {
  const values = new Float32Array(CATEGORIES);
  forEntries(targets, item, (category, target) => values.set([target], category));
  return values;
});

/** The objective at the head of the kernel, whose slack is 0.05. */
function objective(point, category, ridges) {
  return dense.reduce((sum, values, item) => {
    const [target, score] = [denseTargets[item][category], dot(point, values)];
    return sum + Math.max(0, target > 0 ? target - score : score - 0.05) ** 2 / (2 * ridges[item]);
  }, dot(point, point) / 2);
}

function weightsOf(fits, category) {
  const { places, values } = fits[Math.floor(category / BLOCK)];
  const found = new Float64Array(FEATURES);
  for (const [at, place] of places.entries()) if (place % BLOCK === category % BLOCK) found[place >> 4] = values[at];
  return found;
}

test("squared lengths are those of the rows multiplied out", () => {
  const expected = dense.map((values) => dot(values, values));
  expect(largestGap(lesson.lengths, expected)).toBeLessThan(1e-5);
});

test.each([false, true])("the kernel descends to where the objective's gradient is zero (screened: %s)", (screened) => {
  const kernel = new Kernel("margin");
  const place = ({ rows: count, starts, indexes, values }) => [
    count,
    ...[starts, indexes, values].map((array) => kernel.put(array)),
  ];
  kernel.call.setItems(...place(rows.items).slice(1));
  kernel.call.setTerms(...place(rows.terms));
  const ridges = weights.map((weight) => 0.3 / weight);
  const lines = Float32Array.from(denseTargets.flatMap((values) => [...values.subarray(0, BLOCK)]));
  const [list, ...inputs] = [Int32Array.from(range(ITEMS)), lesson.lengths, ridges, lines].map((one) =>
    kernel.put(one),
  );
  const [duals, found, termScores, scores] = [ITEMS, FEATURES, TERMS, ITEMS].map((count) => kernel.reserve(count * 64));
  for (const _ of range(300)) {
    kernel.call.scoreTerms(found, termScores);
    kernel.call.descend(list, ITEMS, ...inputs, duals, found, screened ? termScores : 0, 1e-6);
  }
  kernel.call.scoreItems(list, ITEMS, termScores, scores);

  const lane = (address, count, category) =>
    kernel.view(Float32Array, address, count * BLOCK).filter((_, at) => at % BLOCK === category);
  for (const category of [0, 6, 11, 15]) {
    const point = lane(found, FEATURES, category);
    const steepest = (at) => Math.max(...slopes(at, (moved) => objective(moved, category, ridges)).map(Math.abs));
    expect(steepest(new Float64Array(FEATURES))).toBeGreaterThan(1);
    expect(steepest(point)).toBeLessThan(1e-3);
    const expected = dense.map((values) => dot(point, values));
    expect(largestGap(lane(scores, ITEMS, category), expected)).toBeLessThan(1e-4);
  }
});

test("the few passes of a fit put every item's own category first", () => {
  const fits = fitBlocks(task);
  const learnt = range(CATEGORIES).map((category) => weightsOf(fits, category));
  const best = dense
    .map((values) => learnt.map((point) => dot(point, values)))
    .map((all) => all.indexOf(Math.max(...all)));
  expect(best).toEqual(range(ITEMS).map((item) => item % CATEGORIES));
});

test("a block's fit is the same alone and beside another", () => {
  expect(fitBlocks({ ...task, blocks: [1] })).toEqual(fitBlocks(task).slice(1));
});

test("a held item's label has no say in its scores, and an item of weight 0 none in the fit", () => {
  const relabelled = { ...targets, indexes: targets.indexes.with(targets.starts[7], 2) };
  const held = { ...task, held: Int32Array.of(7), finish: false };
  expect(fitBlocks({ ...held, targets: relabelled })).toEqual(fitBlocks(held));
  const muted = { ...task, weights: weights.with(7, 0) };
  expect(fitBlocks({ ...muted, targets: relabelled })).toEqual(fitBlocks(muted));
});

test("folds keep each held item's highest scores and the mean of the rest, on any number of threads", async () => {
  const folds = [Int32Array.of(1, 2, 19), Int32Array.of(23, 38)];
  const [one, two] = await Promise.all(
    [1, 2].map((threads) => fitFolds(lesson, folds, true, testFeatures({ threads }).runtime)),
  );
  expect(two).toEqual(one);

  const fits = fitBlocks({ ...task, held: folds[1], finish: false });
  const ranked = range(CATEGORIES)
    .map((category) => ({ category, score: fits[category >> 4].scores[category % BLOCK] }))
    .sort((a, b) => b.score - a.score);
  const rest = ranked.slice(KEPT).reduce((sum, { score }) => sum + score, 0) / (CATEGORIES - KEPT);
  const expected = [...ranked.slice(0, KEPT).map(({ score }) => score), rest];
  expect(one.held.categories[3 * KEPT]).toBe(23 % CATEGORIES);
  expect(largestGap(one.held.scores.subarray(3 * (KEPT + 1), 4 * (KEPT + 1)), expected)).toBeLessThan(1e-5);
});
