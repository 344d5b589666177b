import { describe, expect, test } from "vitest";
import { looseCategory } from "../catalog/taxonomy.ts";
import { evaluateOutcomes } from "./evaluation.ts";

const outcome = (truth, predicted, confidence = 1, suggested = false) => ({
  truth: truth.map(looseCategory),
  predicted: predicted.map(looseCategory),
  confidence,
  suggested,
});

describe("one category for each item", () => {
  const scores = evaluateOutcomes([
    outcome(["Home > Lamps"], ["home>lamps"], 0.95, true),
    outcome(["Home > Lamps"], ["Home > Lamps"], 0.9, true),
    outcome(["Home > Lamps"], ["Home > Rugs"], 0.8, true),
    outcome(["Home > Rugs"], ["Home > Rugs"], 0.8),
    outcome(["Toys"], [], 0),
  ]);

  test("an item with no guess is wrong, and lowers recall but not precision", () => {
    expect(scores).toMatchObject({ items: 5, accuracy: 3 / 5, microPrecision: 3 / 4, microRecall: 3 / 5 });
    expect(scores.microF1).toBeCloseTo(2 / 3);
  });

  test("macro F1 is the mean of each category's F1", () => {
    expect(scores.categories.map(({ f1 }) => f1)).toEqual([4 / 5, 2 / 3, 0]);
    expect(scores.macroF1).toBeCloseTo((4 / 5 + 2 / 3) / 3);
  });

  test("a threshold gives the paper's precision, recall and coverage", () => {
    expect(scores.thresholds[80]).toEqual({ threshold: 0.8, precision: 3 / 4, recall: 3 / 5, coverage: 4 / 5 });
    expect(scores.thresholds[100].coverage).toBe(0);
  });

  test("coverage at a precision does not part equal confidences", () => {
    expect(scores).toMatchObject({ coverageAt90: 2 / 5, coverageAt95: 2 / 5, recallAt90: 2 / 5 });
  });

  test("a mistake between siblings is right at their parent's level", () => {
    expect(scores.levels.map(({ accuracy }) => accuracy)).toEqual([4 / 5, 3 / 5]);
    expect(scores.confusions).toEqual([{ truth: "Home > Lamps", predicted: "Home > Rugs", items: 1 }]);
  });

  test("the calibration error weighs each bin by its items", () => {
    expect(scores.calibration.error).toBeCloseTo((2 / 5) * (1 - 0.925) + (2 / 5) * (0.8 - 0.5));
  });

  test("the suggested items have a precision of their own", () => {
    expect(scores.suggested).toEqual({ coverage: 3 / 5, precision: 2 / 3 });
  });
});

test("several true and several predicted categories each count", () => {
  const scores = evaluateOutcomes([
    outcome(["sport", "politics"], ["politics", "constructor"]),
    outcome(["sport"], ["__proto__", "sport", "sport"]),
  ]);
  expect(scores).toMatchObject({ accuracy: 1 / 2, microPrecision: 2 / 4, microRecall: 2 / 3, macroPrecision: 2 / 4 });
  expect(scores.categories[0]).toMatchObject({ category: "sport", items: 2, predicted: 1, precision: 1, recall: 0.5 });
});
