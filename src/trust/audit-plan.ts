import type { Result } from "../catalog/result.ts";
import { type AuditDesign, LARGEST_AUDIT, limitsOf, looksOf } from "./audit-design.ts";
import { DEFAULT_PRECISION } from "./threshold.ts";

/** Whether an audit could certify a result: it is not kept, accepted, empty or unfamiliar. */
export function isAuditable({
  category,
  status,
  reviewReason,
}: Pick<Result, "category" | "status" | "reviewReason">): boolean {
  return !!category && (status === "suggested" || status === "review") && (reviewReason ?? "unsure") === "unsure";
}

/** A guess that an audit could certify. */
export interface Prospect {
  readonly confidence: number;
  readonly suggested?: boolean;
  /** Set when the guess has an ancestor to fall back to: see `safeAncestor`. */
  readonly ancestorConfidence?: number;
}

export interface PlanOptions {
  readonly precision: number;
  /** The number of answers at which the test is sharpest. Choose it before any answer. */
  readonly aim?: number;
}

export interface AuditPlan {
  readonly design: AuditDesign;
  /** The prospects that the sample is drawn from, as indexes, the surest first. A position in it is a rank. */
  readonly members: readonly number[];
}

const USUAL_AIM = 300;
// With fewer tolerated errors than this in the sample, only a faultless model passes.
const TOLERATED_IN_SAMPLE = 15;
// Confidences overrate the surest guesses, since they know nothing of slips in the true labels.
const OVERRATED = 1.5;
const OF_SUGGESTED = 0.9;
const ANCESTOR_SHARE = { few: 0.04, many: 0.3 };

/** Places the cut and fixes the test from the confidences alone. Equal confidences keep their order. */
export function planAudit(prospects: readonly Prospect[], options: PlanOptions): AuditPlan {
  const { precision } = options;
  const ranked = prospects.map((_, index) => index);
  ranked.sort((a, b) => prospects[b].confidence - prospects[a].confidence);
  const usual = Math.min(LARGEST_AUDIT, Math.max(USUAL_AIM, Math.round(TOLERATED_IN_SAMPLE / (1 - precision))));
  const aim = Math.min(options.aim ?? Math.min(usual, Math.ceil(ranked.length / 3)), ranked.length);
  // A cut far above this would leave too little to be worth an audit, should the confidences be too modest.
  const fewest = Math.max(2 * aim, usual, ranked.length / 10);
  const promising = countPromising(prospects, ranked, precision, aim);
  const leaves = Math.min(ranked.length, Math.ceil(Math.max(fewest, promising)));

  const fallsBack = (index: number): boolean => prospects[index].ancestorConfidence !== undefined;
  const torn = ranked.slice(leaves).filter(fallsBack);
  // Items below the cut thin the sample of those above it, which only pays when they are many.
  const many = torn.length >= leaves / 3;
  const members = ranked.slice(0, leaves).concat(many ? torn : []);
  const design = {
    precision,
    population: members.length,
    leaves,
    cut: prospects[ranked[leaves - 1]]?.confidence ?? 1,
    aim,
    ancestorShare: many ? ANCESTOR_SHARE.many : members.some(fallsBack) ? ANCESTOR_SHARE.few : 0,
  };
  return { design: options.aim === undefined ? withEnoughRows(design) : design, members };
}

/** How far down the ranking the expected errors stay below what a sample of this size may show. */
function countPromising(prospects: readonly Prospect[], ranked: number[], precision: number, aim: number): number {
  const allowed = 1 - precision - 1.8 * Math.sqrt((precision * (1 - precision)) / aim);
  let expected = 0;
  let promising = 0;
  ranked.forEach((index, rank) => {
    expected += 1 - prospects[index].confidence;
    if (expected * OVERRATED <= allowed * (rank + 1)) promising = rank + 1;
  });
  // The threshold of `suggested` comes from held-out answers, so it holds even where confidences are too modest.
  const suggested = precision <= DEFAULT_PRECISION ? prospects.filter((prospect) => prospect.suggested).length : 0;
  return Math.max(promising, OF_SUGGESTED * suggested);
}

/** A small file needs a large share of its rows checked before even a faultless sample shows anything. */
function withEnoughRows(design: AuditDesign): AuditDesign {
  for (let aim = design.aim; aim < Math.min(design.population, LARGEST_AUDIT); aim += Math.ceil(aim / 50)) {
    const tried = { ...design, aim };
    if (looksOf(tried).some((look) => look.size === aim && limitsOf(tried, look, "leaves").length > 0)) return tried;
  }
  return { ...design, aim: Math.min(design.population, LARGEST_AUDIT) };
}
