import { errorLimits, type Limit } from "./error-limits.ts";

/** The chance that a certificate's promise is broken, over all looks, all thresholds and both kinds of category. */
export const RISK = 0.05;

/** All that is fixed before any answer. Plain data. */
export interface AuditDesign {
  readonly precision: number;
  /** How many items the sample is drawn from. */
  readonly population: number;
  /** How many of them, from the surest down, may be accepted. The others are there for their ancestors. */
  readonly leaves: number;
  /** The confidence of the last of those. */
  readonly cut: number;
  /** The number of answers at which the test is sharpest. */
  readonly aim: number;
  /** The share of the risk that is set aside for ancestors. */
  readonly ancestorShare: number;
}

/** A number of answers at which the sample is tested, with its part of the risk. */
export interface Look {
  readonly size: number;
  readonly risk: number;
}

export const LARGEST_AUDIT = 20_000;

// As multiples of the aim, which gets all the risk that they leave. They do not depend on how many rows a person
// asks for, so asking for more rows and trying again is already paid for.
const OTHER_LOOKS = [
  [1 / 2, 0.0006],
  [2 / 3, 0.0008],
  [3 / 2, 0.001],
  [2, 0.0025],
  [10 / 3, 0.001],
  [5, 0.0004],
  [8, 0.0002],
  [16, 0.0001],
  [32, 0.0001],
];

/** The smallest first. */
export function looksOf({ aim, population }: AuditDesign): Look[] {
  const others = OTHER_LOOKS.map(([times, risk]) => ({ size: Math.round(times * aim), risk })).filter(
    ({ size }) => size > 0 && size < population && size <= LARGEST_AUDIT,
  );
  const spent = others.reduce((sum, { risk }) => sum + risk, 0);
  return [...others, { size: aim, risk: RISK - spent }].sort((a, b) => a.size - b.size);
}

/** How many of these items may be wrong. The nudge keeps 5% of 100 from rounding down to 4. */
export function tolerated(items: number, precision: number): number {
  return Math.floor(items * (1 - precision) + 1e-9);
}

export function limitsOf(design: AuditDesign, look: Look, claim: "leaves" | "ancestors"): readonly Limit[] {
  const { population, leaves, ancestorShare, precision } = design;
  const [covered, share] = claim === "leaves" ? [leaves, 1 - ancestorShare] : [population, ancestorShare];
  const unsampled = (covered * (population - look.size)) / population;
  return errorLimits({
    population,
    sample: look.size,
    useful: tolerated(unsampled, precision),
    risk: look.risk * share,
  });
}
