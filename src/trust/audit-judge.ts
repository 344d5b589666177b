import { type AuditDesign, type Look, limitsOf, looksOf, RISK, tolerated } from "./audit-design.ts";
import { nextStep } from "./audit-outlook.ts";
import type { Prospect } from "./audit-plan.ts";
import type { Certificate } from "./certificate.ts";
import { mostMissed } from "./error-limits.ts";

/** `ancestor`: the guess is wrong, but the truth lies under its safe ancestor. */
export type Verdict = "right" | "ancestor" | "wrong";

/** One draw. It has no verdict until a person answers. */
export interface Check {
  readonly rank: number;
  readonly verdict?: Verdict;
}

export interface Judgement {
  readonly certificate: Certificate;
  readonly accepted: readonly number[];
  /** The other ranks whose ancestor is safe. */
  readonly safe: readonly number[];
}

const NEARLY = 1.02;

interface Evidence {
  readonly design: AuditDesign;
  readonly members: readonly Prospect[];
  readonly checks: readonly Check[];
  /** For each rank, 1 when it can still be accepted. */
  readonly open: Uint8Array;
}

/**
 * Accepts as many of the unchecked items as the answers allow. It may be called after every answer.
 *
 * @param members the plan's members, by rank
 * @param checks the first draws, in draw order, with none left out
 * @param withheld ranks that must not be accepted, such as those that a person has decided since the draw
 */
export function judgeAudit(
  design: AuditDesign,
  members: readonly Prospect[],
  checks: readonly Check[],
  withheld: Iterable<number> = [],
): Judgement {
  const reached = checks.slice(0, reach(design, checks));
  const answered = reached.filter(({ verdict }) => verdict);
  const open = new Uint8Array(design.population).fill(1);
  for (const rank of withheld) open[rank] = 0;
  for (const { rank } of reached) open[rank] = 0;
  const evidence = { design, members, checks: reached, open };

  const looks = looksOf(design).filter(({ size }) => size <= reached.length);
  const best = looks
    .map((look) => deepestCut(evidence, look))
    .reduce((a, b) => (b.end > a.end ? b : a), { end: 0, atMostWrong: 0 });
  const accepted: number[] = [];
  let safe: number[] = [];
  open.forEach((isOpen, rank) => {
    if (isOpen && rank < best.end) accepted.push(rank);
    else if (isOpen && members[rank].ancestorConfidence !== undefined) safe.push(rank);
  });
  if (!looks.some((look) => ancestorsHold(evidence, look, best.end, accepted.length + safe.length))) safe = [];

  const next = nextStep(design, members, reached, accepted.length);
  const testable = looksOf(design).some((look) => limitsOf(design, look, "leaves").length > 0);
  const last = accepted.at(-1);
  const certificate: Certificate = {
    precision: design.precision,
    confidenceLevel: 1 - RISK,
    population: design.population,
    cut: design.cut,
    checked: answered.length,
    wrong: answered.filter(({ verdict }) => verdict !== "right").length,
    skipped: reached.length - answered.length,
    accepted: accepted.length,
    atMostWrong: best.atMostWrong,
    lowestConfidence: last === undefined ? undefined : members[last].confidence,
    ancestors: safe.length,
    outlook:
      accepted.length > 0
        ? "enough"
        : next
          ? "needs-more-answers"
          : testable && open.includes(1)
            ? "model-too-weak"
            : "too-few-items",
    next,
  };
  return { certificate, accepted, safe };
}

/** Up to the last answer, or to a look just past it, so that a blank last row costs no more than any other. */
function reach(design: AuditDesign, checks: readonly Check[]): number {
  const end = checks.findLastIndex(({ verdict }) => verdict) + 1;
  const near = looksOf(design).find(({ size }) => size >= end && size <= Math.min(checks.length, NEARLY * end));
  return near?.size ?? end;
}

/**
 * Within a look a blank counts as wrong, so no way of skipping rows can help. A wrong guess that was answered after
 * the look is one that the look missed, and is now known and mended.
 */
function tally({ verdict }: Check, draw: number, look: Look, isWrong: boolean): "found" | "mended" | undefined {
  if (draw < look.size) return isWrong || !verdict ? "found" : undefined;
  return isWrong && verdict ? "mended" : undefined;
}

/** The longest beginning of the ranking whose open items this look certifies. */
function deepestCut({ design, checks, open }: Evidence, look: Look): { end: number; atMostWrong: number } {
  const limits = limitsOf(design, look, "leaves");
  const errors = new Map(
    checks.map((check, draw) => [check.rank, tally(check, draw, look, check.verdict !== "right")]),
  );
  const counts = { found: 0, mended: 0 };
  let atMostWrong = mostMissed(limits, 0);
  let best = { end: 0, atMostWrong: 0 };
  for (let rank = 0, items = 0; rank < design.leaves && atMostWrong < Number.POSITIVE_INFINITY; rank++) {
    if (open[rank]) {
      if (atMostWrong <= tolerated(++items, design.precision)) best = { end: rank + 1, atMostWrong };
      continue;
    }
    const kind = errors.get(rank);
    if (kind) counts[kind]++;
    atMostWrong = leftOver(mostMissed(limits, counts.found), counts.mended);
  }
  return best;
}

/**
 * Tests the guesses above `end` together with the ancestors below it. A wrong ancestor means a wrong guess, so these
 * errors only grow with `end`, and one table of limits holds for every `end`, however it was chosen.
 */
function ancestorsHold({ design, members, checks }: Evidence, look: Look, end: number, items: number): boolean {
  const counts = { found: 0, mended: 0 };
  checks.forEach((check, draw) => {
    if (check.rank >= end && members[check.rank].ancestorConfidence === undefined) return;
    const kind = tally(check, draw, look, check.rank < end ? check.verdict !== "right" : check.verdict === "wrong");
    if (kind) counts[kind]++;
  });
  const missed = mostMissed(limitsOf(design, look, "ancestors"), counts.found);
  return leftOver(missed, counts.mended) <= tolerated(items, design.precision);
}

/** Later answers that show more errors than a limit allows have refuted it. */
function leftOver(missed: number, mended: number): number {
  return mended > missed ? Number.POSITIVE_INFINITY : missed - mended;
}
