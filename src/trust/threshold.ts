import { fitWeights } from "../learn/softmax-weights.ts";

/** A guess on an item whose category is known, made without that knowledge. */
export interface Trial {
  readonly confidence: number;
  readonly correct: boolean;
  /** How much commoner such guesses are among the items to sort than among the trials. Defaults to 1. */
  readonly weight?: number;
}

export const DEFAULT_PRECISION = 0.95;

// A threshold placed where a sample just shows the precision misses it half the time, so each bound keeps a margin.
const STANDARD_ERRORS = 0.8;
const MIN_TRIALS = 20;
/** However right the others are, a guess that is this likely to be wrong goes to a person. */
const MAX_ERROR = 0.4;
const DOUBTED_ERRORS = 1;

/** Each trial's chance of being wrong, by a logistic curve through all of them (Platt scaling). */
function smoothedErrors(trials: readonly Trial[]): number[] {
  const logits = trials.map(({ confidence }) => Math.log((confidence + 1e-4) / (1 - confidence + 1e-4)));
  const values = new Float32Array(trials.length * 6);
  for (const [at, logit] of logits.entries()) values.set([logit, 1], at * 6);
  const { weights } = fitWeights({
    lists: { rows: trials.length, width: 2, terms: 2, others: 0, categories: new Int32Array(), values },
    rows: [...trials.keys()],
    truths: trials.map(({ correct }) => (correct ? 0 : 1)),
    free: [0, 1],
    prior: [1, 0],
    firmness: 1,
  });
  return logits.map((logit) => 1 / (1 + Math.exp(weights[0] * logit + weights[1])));
}

/**
 * The lowest confidence at which the trials above it are right often enough, with a margin. Infinity when there is
 * none. Errors count half as they fell and half as the curve expects them, so a few do not decide by their luck.
 */
export function suggestionThreshold(trials: readonly Trial[], precision: number): number {
  if (trials.length < MIN_TRIALS) return Number.POSITIVE_INFINITY;
  const ranked = trials.toSorted((a, b) => b.confidence - a.confidence);
  const smoothed = smoothedErrors(ranked);
  let threshold = Number.POSITIVE_INFINITY;
  let [total, errors, variance] = [0, 0, 0];
  for (const [at, { confidence, correct, weight = 1 }] of ranked.entries()) {
    if (smoothed[at] > MAX_ERROR) break;
    const error = ((correct ? 0 : 1) + smoothed[at]) / 2;
    total += weight;
    errors += weight * error;
    variance += weight * weight * error;
    if (ranked[at + 1]?.confidence === confidence) continue;
    const likelyErrors = errors + DOUBTED_ERRORS + STANDARD_ERRORS * Math.sqrt(variance);
    if (likelyErrors <= (1 - precision) * total) threshold = confidence;
  }
  return threshold;
}

/** The share of the trials that meet a condition, by their weights. Absent when there are none. */
export function shareOfTrials(trials: readonly Trial[], meets: (trial: Trial) => boolean): number | undefined {
  const weigh = (some: readonly Trial[]): number => some.reduce((sum, { weight = 1 }) => sum + weight, 0);
  return trials.length === 0 ? undefined : weigh(trials.filter(meets)) / weigh(trials);
}

export function estimatedAccuracy(trials: readonly Trial[]): number | undefined {
  return trials.length < MIN_TRIALS ? undefined : shareOfTrials(trials, ({ correct }) => correct);
}
