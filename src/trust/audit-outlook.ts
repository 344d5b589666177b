import { type AuditDesign, type Look, limitsOf, looksOf, tolerated } from "./audit-design.ts";
import type { Check } from "./audit-judge.ts";
import type { Prospect } from "./audit-plan.ts";
import type { NextStep } from "./certificate.ts";
import { mostMissed } from "./error-limits.ts";

const FURTHEST = 8;
const WORTHWHILE_GAIN = 1.05;

/** The nearest look that would accept clearly more, if errors go on as they have. It is advice and promises nothing. */
export function nextStep(
  design: AuditDesign,
  members: readonly Prospect[],
  checks: readonly Check[],
  accepted: number,
): NextStep | undefined {
  const answered = checks.filter(({ verdict }) => verdict);
  const errors = expectedErrors(design, members, answered);
  // An early look has so little of the risk that nobody should be told to stop at one.
  const worthAsking = ({ size }: Look): boolean =>
    size >= design.aim && size <= FURTHEST * Math.max(design.aim, answered.length);
  for (const look of looksOf(design).filter(worthAsking)) {
    const rows = look.size - checks.slice(0, look.size).filter(({ verdict }) => verdict).length;
    if (rows === 0) continue;
    const likely = likelyAccepted(design, look, errors);
    if (likely > WORTHWHILE_GAIN * accepted) return { rows, size: look.size, accepted: roundDown(likely) };
  }
  return undefined;
}

/** For each rank, its part of the wrong items expected: from the answers, and from the confidences while those are few. */
function expectedErrors(design: AuditDesign, members: readonly Prospect[], answered: readonly Check[]): Float64Array {
  const evidence = Math.max(answered.length, design.aim / 2);
  const assumed = 1 - answered.length / evidence;
  const errors = new Float64Array(members.length).map((_, rank) => assumed * (1 - members[rank].confidence));
  for (const { rank, verdict } of answered) if (verdict !== "right") errors[rank] += design.population / evidence;
  return errors;
}

function likelyAccepted(design: AuditDesign, look: Look, errors: Float64Array): number {
  const limits = limitsOf(design, look, "leaves");
  const sampled = look.size / design.population;
  let likely = 0;
  for (let rank = 0, expected = 0, missed = mostMissed(limits, 0); rank < design.leaves; rank++) {
    expected += errors[rank];
    if (errors[rank] > 0) missed = mostMissed(limits, Math.round(expected * sampled));
    if (missed === Number.POSITIVE_INFINITY) break;
    const items = Math.round((rank + 1) * (1 - sampled));
    if (missed <= tolerated(items, design.precision)) likely = items;
  }
  return likely;
}

/** To two digits, which is as much as the estimate is worth. */
function roundDown(count: number): number {
  const unit = 10 ** Math.max(0, String(count).length - 2);
  return count - (count % unit);
}
