/** A guess on an item whose category is known, made without that knowledge. */
export interface Trial {
  readonly confidence: number;
  readonly correct: boolean;
}

export const DEFAULT_PRECISION = 0.95;

// A threshold placed where a sample just shows the precision misses it half the time, so each bound keeps a margin.
const STANDARD_ERRORS = 0.7;
const DOUBTED_ERRORS = 2;

/**
 * The lowest confidence at which the trials above it are right often enough, with a margin.
 * Infinity when there is none.
 */
export function suggestionThreshold(trials: readonly Trial[], precision: number): number {
  const ranked = trials.toSorted((a, b) => b.confidence - a.confidence);
  let threshold = Number.POSITIVE_INFINITY;
  let errors = 0;
  for (const [at, { confidence, correct }] of ranked.entries()) {
    if (!correct) errors++;
    if (ranked[at + 1]?.confidence === confidence) continue;
    const likelyErrors = errors + DOUBTED_ERRORS + STANDARD_ERRORS * Math.sqrt(errors);
    if (likelyErrors <= (1 - precision) * (at + 1)) threshold = confidence;
  }
  return threshold;
}

export function estimatedAccuracy(trials: readonly Trial[]): number | undefined {
  return trials.length === 0 ? undefined : trials.filter((trial) => trial.correct).length / trials.length;
}
