import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Pool } from "../io/pool.ts";
import { fitEach } from "./logistic.thread.ts";
import { fitLogistic, openPredictor } from "./logistic.ts";
import { openKernel, padded, weightCount } from "./logistic-kernel.ts";
import { forEntries, sparseRows } from "./sparse-rows.ts";

/** A model, rows and weighted soft targets of that shape, the same for the same seed. */
function generated({ seed, count, classes, terms, width }) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return state / 2 ** 31 - 1;
  };
  const sparse = sparseRows(count, terms, (_, add) => {
    for (let term = 0; term < terms; term++) if (random() > 0) add(term, random());
  });
  const dense = { rows: count, columns: width, values: Float32Array.from({ length: count * width }, random) };
  const targets = sparseRows(count, classes, (row, add) => {
    add(row % classes, 1.5);
    add((row + 1) % classes, 0.4 + random() / 4);
  });
  const model = { classes, terms, width, weights: new Float32Array(weightCount({ classes, terms, width })) };
  for (const at of places(model)) model.weights[at] = random() / 2;
  return { rows: { sparse: terms ? sparse : undefined, dense: width ? dense : undefined }, targets, model };
}

const termAt = ({ classes }, term, label) => padded(classes) * (1 + term) + label;
const denseAt = ({ classes, terms, width }, column, label) =>
  padded(classes) * (1 + terms) + label * padded(width) + column;

/** Where the biases and the weights lie, without the padding. */
function places(model) {
  return Array.from({ length: model.classes }, (_, label) => [
    label,
    ...Array.from({ length: model.terms }, (_, term) => termAt(model, term, label)),
    ...Array.from({ length: model.width }, (_, column) => denseAt(model, column, label)),
  ]).flat();
}

function plainProbabilities(model, { sparse, dense }, row) {
  const exponentials = Array.from({ length: model.classes }, (_, label) => {
    let score = model.weights[label];
    if (sparse) {
      forEntries(sparse, row, (term, value) => {
        score += value * model.weights[termAt(model, term, label)];
      });
    }
    for (let column = 0; column < model.width; column++) {
      score += dense.values[row * model.width + column] * model.weights[denseAt(model, column, label)];
    }
    return Math.exp(score);
  });
  const sum = exponentials.reduce((a, b) => a + b);
  return exponentials.map((value) => value / sum);
}

function plainLoss(model, rows, targets, penalty) {
  let loss = 0;
  for (let row = 0; row < targets.rows; row++) {
    const probabilities = plainProbabilities(model, rows, row);
    forEntries(targets, row, (label, weight) => {
      loss -= weight * Math.log(probabilities[label]);
    });
  }
  return loss + (penalty / 2) * model.weights.slice(padded(model.classes)).reduce((sum, w) => sum + w * w, 0);
}

function finiteDifferences(model, rows, targets, penalty) {
  const lossWith = (at, change) => {
    const weights = Float64Array.from(model.weights);
    weights[at] += change;
    return plainLoss({ ...model, weights }, rows, targets, penalty);
  };
  return places(model).map((at) => (lossWith(at, 1e-5) - lossWith(at, -1e-5)) / 2e-5);
}

const shapes = fc
  .record({
    seed: fc.nat(),
    classes: fc.integer({ min: 2, max: 13 }),
    terms: fc.integer({ min: 0, max: 9 }),
    width: fc.integer({ min: 0, max: 13 }),
  })
  .filter(({ terms, width }) => terms + width > 0);

describe("logistic regression", () => {
  it("gives the probabilities that plain TypeScript gives", () => {
    const check = (shape) => {
      const { rows, model } = generated({ ...shape, count: 3 });
      openPredictor([model], openKernel())(rows, (probabilities) => {
        for (const row of [0, 1, 2]) {
          expect([...probabilities(row)]).toEqual(
            plainProbabilities(model, rows, row).map((p) => expect.closeTo(p, 5)),
          );
        }
      });
    };
    fc.assert(fc.property(shapes, check), { seed: 1, numRuns: 50 });
  });

  it("steps against the gradient that finite differences give", () => {
    const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
    const check = (shape) => {
      const { rows, targets, model } = generated({ ...shape, count: 1 });
      const [moved] = fitEach({
        rows,
        problems: [{ targets, penalty: 0.3, epochs: 1, rate: 0.01, start: structuredClone(model) }],
      });
      const step = places(model).map((at) => model.weights[at] - moved.weights[at]);
      const gradient = finiteDifferences(model, rows, targets, 0.3);
      expect(unit(step)).toEqual(unit(gradient).map((value) => expect.closeTo(value, 2)));
    };
    fc.assert(fc.property(shapes, check), { seed: 2, numRuns: 25 });
  });

  it("ends where the gradient of the penalised loss vanishes", () => {
    const { rows, targets, model } = generated({ seed: 3, count: 40, classes: 5, terms: 6, width: 7 });
    const [fitted] = fitEach({ rows, problems: [{ targets, penalty: 2, epochs: 2000, rate: 1 }] });
    const size = (at) => Math.hypot(...finiteDifferences(at, rows, targets, 2));
    expect(size(fitted)).toBeLessThan(size(model) / 200);
  });

  it("stays finite when the scores are far apart", () => {
    const { rows, model } = generated({ seed: 4, count: 1, classes: 3, terms: 0, width: 2 });
    model.weights.set([5000, -5000, 0]);
    const probabilities = openPredictor([model], openKernel())(rows, (of) => [...of(0)]);
    expect(probabilities).toEqual([1, expect.closeTo(0, 9), expect.closeTo(0, 9)]);
  });

  it("goes on from a start in a thread as it does here", async () => {
    const { rows, targets, model } = generated({ seed: 6, count: 20, classes: 4, terms: 8, width: 5 });
    const problem = { targets, penalty: 1, epochs: 2, rate: 1, start: model };
    const here = fitEach({ rows, problems: [structuredClone(problem)] });
    const pool = new Pool(1);
    expect(await fitLogistic(pool, rows, [problem]).finally(() => pool.close())).toEqual(here);
  });

  it("fits the same weights on one thread and on two", async () => {
    const { rows, targets } = generated({ seed: 5, count: 60, classes: 4, terms: 8, width: 5 });
    const problems = [0.1, 1, 10].map((penalty) => ({ targets, penalty, epochs: 5, rate: 2 }));
    const [one, two] = await Promise.all(
      [new Pool(1), new Pool(2)].map((pool) => fitLogistic(pool, rows, problems).finally(() => pool.close())),
    );
    expect(two).toEqual(one);
    expect(one[0].weights).not.toEqual(one[2].weights);
  });
});
