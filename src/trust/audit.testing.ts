import { drawAudit } from "./audit-draw.ts";
import { judgeAudit } from "./audit-judge.ts";
import { planAudit } from "./audit-plan.ts";

/** Items whose confidence falls from 1, with their errors spread evenly at the rate that `errorRate` gives each place. */
export function population(
  count,
  errorRate,
  { confidence = (place) => 1 - place / 100, ancestorRate = undefined } = {},
) {
  let [owed, owedAbove] = [0.5, 0.5];
  return Array.from({ length: count }, (_, rank) => {
    const place = rank / count;
    owed += errorRate(place);
    owedAbove += ancestorRate?.(place) ?? 0;
    const wrong = owed >= 1;
    const wrongAbove = wrong && (!ancestorRate || owedAbove >= 1);
    if (wrong) owed--;
    if (wrongAbove) owedAbove--;
    const verdict = wrongAbove ? "wrong" : wrong ? "ancestor" : "right";
    return { confidence: confidence(place), ancestorConfidence: ancestorRate && 0.99, verdict };
  });
}

export function openAudit(items, options = {}) {
  const { design, members } = planAudit(items, { precision: 0.95, ...options });
  const ranked = members.map((index) => items[index]);
  const draw = (seed, size) =>
    drawAudit(design, `${seed}`, size).map((rank) => ({ rank, verdict: ranked[rank].verdict }));
  const judge = (checks, withheld = []) => judgeAudit(design, ranked, checks, withheld);
  const isBroken = ({ accepted, safe }) => {
    const wrong = accepted.filter((rank) => ranked[rank].verdict !== "right").length;
    const wrongAbove = safe.filter((rank) => ranked[rank].verdict === "wrong").length;
    return 20 * wrong > accepted.length || 20 * (wrong + wrongAbove) > accepted.length + safe.length;
  };
  return { design, ranked, draw, judge, isBroken };
}
