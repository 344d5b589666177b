import { type Category, joinPath, pathKey } from "../catalog/taxonomy.ts";
import { type Calibration, calibration } from "./calibration.ts";
import { confusionCells, isMistake } from "./confusion.ts";
import { atPrecision, atThreshold, type CurvePoint, precisionCurve } from "./curve.ts";
import { type Counts, countByCategory, type FScore, fScore, macroAverage, microAverage, ratio } from "./f-scores.ts";
import { isRight, keyOf, type Outcome } from "./outcome.ts";

/** Shares are 0 to 1. */
export interface Headline {
  readonly items: number;
  /** The share of items whose first category is a true one: the paper's precision at full coverage. */
  readonly accuracy: number;
  readonly macroF1: number;
  readonly microF1: number;
  /** The largest share of items that a threshold keeps at 90% precision. */
  readonly coverageAt90: number;
  readonly coverageAt95: number;
  readonly recallAt90: number;
}

export interface CategoryScore extends FScore, Readonly<Counts> {
  /** Its path. */
  readonly category: string;
  readonly id?: string;
}

/** The scores when every path is cut to its first `level` names. */
export interface LevelScore {
  readonly level: number;
  readonly categories: number;
  readonly accuracy: number;
  readonly microF1: number;
  readonly macroF1: number;
}

/** Plain data. */
export interface Evaluation extends Headline {
  readonly microPrecision: number;
  readonly microRecall: number;
  readonly macroPrecision: number;
  readonly macroRecall: number;
  /** The share of items that the model suggests, and the share of those that are right. */
  readonly suggested: { readonly coverage: number; readonly precision: number };
  /** The largest first. */
  readonly categories: readonly CategoryScore[];
  readonly levels: readonly LevelScore[];
  /** At the thresholds 0, 0.01 … 1. */
  readonly thresholds: readonly CurvePoint[];
  readonly calibration: Calibration;
  /** The commonest mistakes. */
  readonly confusions: readonly { readonly truth: string; readonly predicted: string; readonly items: number }[];
}

const CONFUSIONS = 50;

export function evaluateOutcomes(outcomes: readonly Outcome[]): Evaluation {
  const trials = outcomes.map((outcome) => ({ confidence: outcome.confidence, correct: isRight(outcome) }));
  const curve = precisionCurve(trials);
  const suggested = trials.filter((_, position) => outcomes[position].suggested);
  const categories = scoreCategories(outcomes);
  const micro = microAverage(categories);
  const macro = macroAverage(categories);
  return {
    items: outcomes.length,
    accuracy: curve.at(-1)?.precision ?? 0,
    macroF1: macro.f1,
    microF1: micro.f1,
    coverageAt90: atPrecision(curve, 0.9).coverage,
    coverageAt95: atPrecision(curve, 0.95).coverage,
    recallAt90: atPrecision(curve, 0.9).recall,
    microPrecision: micro.precision,
    microRecall: micro.recall,
    macroPrecision: macro.precision,
    macroRecall: macro.recall,
    suggested: {
      coverage: ratio(suggested.length, outcomes.length),
      precision: ratio(suggested.filter(({ correct }) => correct).length, suggested.length),
    },
    categories,
    levels: scoreLevels(outcomes),
    thresholds: Array.from({ length: 101 }, (_, percent) => atThreshold(curve, percent / 100)),
    calibration: calibration(trials),
    confusions: confusionCells(outcomes)
      .filter(isMistake)
      .slice(0, CONFUSIONS)
      .map(({ truth, predicted, members }) => ({
        truth: truth.path,
        predicted: predicted.path,
        items: members.length,
      })),
  };
}

export function headline(evaluation: Headline): Headline {
  const { items, accuracy, macroF1, microF1, coverageAt90, coverageAt95, recallAt90 } = evaluation;
  return { items, accuracy, macroF1, microF1, coverageAt90, coverageAt95, recallAt90 };
}

function categoriesIn(outcomes: readonly Outcome[]): Set<Category> {
  const found = new Set<Category>();
  for (const { truth, predicted } of outcomes) {
    for (const category of truth) found.add(category);
    for (const category of predicted) found.add(category);
  }
  return found;
}

function scoreCategories(outcomes: readonly Outcome[]): CategoryScore[] {
  const byKey = new Map([...categoriesIn(outcomes)].map((category) => [keyOf(category), category]));
  const counts = countByCategory(
    outcomes.map(({ truth, predicted }) => ({ truth: truth.map(keyOf), predicted: predicted.map(keyOf) })),
  );
  return [...byKey]
    .map(([key, { path, id }]) => {
      const count = counts.get(key) as Counts;
      return { category: path, id, ...count, ...fScore(count) };
    })
    .sort((a, b) => b.items - a.items || (a.category < b.category ? -1 : 1));
}

function scoreLevels(outcomes: readonly Outcome[]): LevelScore[] {
  const categories = [...categoriesIn(outcomes)];
  const depth = categories.reduce((deepest, { names }) => Math.max(deepest, names.length), 0);
  return Array.from({ length: depth }, (_, above) => {
    const cut = new Map(categories.map((one) => [one, pathKey(joinPath(one.names.slice(0, above + 1)))]));
    const shorten = (category: Category): string | undefined => cut.get(category);
    const assignments = outcomes.map(({ truth, predicted }) => ({
      truth: truth.map(shorten),
      predicted: predicted.map(shorten),
    }));
    const counts = [...countByCategory(assignments).values()];
    return {
      level: above + 1,
      categories: counts.length,
      accuracy: ratio(
        assignments.filter(({ truth, predicted }) => truth.includes(predicted[0])).length,
        outcomes.length,
      ),
      microF1: microAverage(counts).f1,
      macroF1: macroAverage(counts).f1,
    };
  });
}
