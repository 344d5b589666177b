import type { Trial } from "./threshold.ts";

export interface CalibrationBin {
  readonly from: number;
  readonly to: number;
  readonly items: number;
  /** The mean confidence of its items. */
  readonly confidence: number;
  /** The share of them that are right. */
  readonly accuracy: number;
}

export interface Calibration {
  /** Tenths of the confidence scale, without the empty ones. */
  readonly bins: readonly CalibrationBin[];
  /** The expected calibration error: the gap between confidence and accuracy, averaged over the items. */
  readonly error: number;
}

const BINS = 10;

export function calibration(trials: readonly Trial[]): Calibration {
  const sums = Array.from({ length: BINS }, () => ({ items: 0, confidence: 0, right: 0 }));
  for (const { confidence, correct } of trials) {
    const sum = sums[Math.min(BINS - 1, Math.floor(confidence * BINS))];
    sum.items++;
    sum.confidence += confidence;
    if (correct) sum.right++;
  }
  const bins = sums.flatMap(({ items, confidence, right }, bin) =>
    items === 0
      ? []
      : [{ from: bin / BINS, to: (bin + 1) / BINS, items, confidence: confidence / items, accuracy: right / items }],
  );
  const gaps = sums.reduce((total, { confidence, right }) => total + Math.abs(confidence - right), 0);
  return { bins, error: gaps / Math.max(1, trials.length) };
}
