import type { Trial } from "./threshold.ts";

/** Kannan et al., equations 3 to 5: what comes of using only the guesses whose confidence reaches a threshold. */
export interface CurvePoint {
  readonly threshold: number;
  /** The share of those guesses that are right; 1 when there are none. */
  readonly precision: number;
  /** The share of all items that are among them and right. */
  readonly recall: number;
  /** The share of all items that are among them. */
  readonly coverage: number;
}

const NOTHING = { threshold: 1, precision: 1, recall: 0, coverage: 0 };

/** One point for each distinct confidence, the highest first. No threshold can part equal confidences. */
export function precisionCurve(trials: readonly Trial[]): CurvePoint[] {
  const ranked = trials.toSorted((a, b) => b.confidence - a.confidence);
  const curve: CurvePoint[] = [];
  let right = 0;
  ranked.forEach(({ confidence, correct }, rank) => {
    if (correct) right++;
    if (ranked[rank + 1]?.confidence === confidence) return;
    const used = rank + 1;
    curve.push({
      threshold: confidence,
      precision: right / used,
      recall: right / ranked.length,
      coverage: used / ranked.length,
    });
  });
  return curve;
}

export function atThreshold(curve: readonly CurvePoint[], threshold: number): CurvePoint {
  return { ...(curve.findLast((point) => point.threshold >= threshold) ?? NOTHING), threshold };
}

/** The lowest threshold that gives this precision, chosen in hindsight. */
export function atPrecision(curve: readonly CurvePoint[], precision: number): CurvePoint {
  return curve.findLast((point) => point.precision >= precision) ?? NOTHING;
}
