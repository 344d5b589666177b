import { splitPath } from "../../src/catalog/taxonomy.ts";
import { planFileAudit, refutedCopies } from "../../src/tasks/audited-file.ts";
import { tolerated } from "../../src/trust/audit-design.ts";
import { drawAudit } from "../../src/trust/audit-draw.ts";
import { judgeAudit, type Verdict } from "../../src/trust/audit-judge.ts";
import { liesUnder } from "../../src/trust/safe-ancestor.ts";
import { mean, openSet, writeTable } from "../sets.ts";
import { freshFile, sortedByDefault } from "../sorting.ts";
import type { Bench, Measure, Row } from "../suite.ts";
import { MANY_LABELS } from "../targets.ts";

const PRECISION = 0.95;
const SIZE = 300;
const DRAWS = 200;
const MOST_FAILURES = 16;
const ACCEPTED: Readonly<Record<string, number | undefined>> = {
  coldstorage: 68,
  fairprice: 62,
  "myntra-terse": 78,
  "mercadona-es": 42,
};

export default function audits(bench: Bench): Measure[] {
  return Object.keys(MANY_LABELS).map((set) => ({ id: "audit", set, run: () => auditAgainAndAgain(bench, set) }));
}

/** The set's true categories stand in for the person who fills in each sample. */
async function auditAgainAndAgain(bench: Bench, name: string): Promise<Row[]> {
  const { truth } = await openSet(bench, name);
  const sorted = writeTable(freshFile(bench.scratch, "csv"), (await sortedByDefault(bench, name, "train")).rows);
  const { key, design, members } = await planFileAudit(sorted, { seed: 0, precision: PRECISION }, {});
  const verdicts = members.map(({ position, category, safeDepth }): Verdict => {
    if (truth[position] === category.path) return "right";
    return safeDepth && liesUnder(splitPath(truth[position]), category.names.slice(0, safeDepth))
      ? "ancestor"
      : "wrong";
  });
  const runs = Array.from({ length: DRAWS }, (_, seed) => {
    const checks = drawAudit(design, `${key.fingerprint}:${seed}`, SIZE).map((rank) => ({
      rank,
      verdict: verdicts[rank],
    }));
    const { accepted, safe } = judgeAudit(design, members, checks, refutedCopies(members, checks));
    const wrong = accepted.filter((rank) => verdicts[rank] !== "right").length;
    const wrongAbove = safe.filter((rank) => verdicts[rank] === "wrong").length;
    const others = Math.max(1, truth.length - checks.length);
    return {
      accepted: (100 * accepted.length) / others,
      safe: (100 * safe.length) / others,
      failed:
        wrong > tolerated(accepted.length, PRECISION) ||
        wrong + wrongAbove > tolerated(accepted.length + safe.length, PRECISION),
    };
  });
  const failures = runs.filter(({ failed }) => failed).length;
  const [accepted, safe] = [mean(runs.map((run) => run.accepted)), mean(runs.map((run) => run.safe))];
  const target = ACCEPTED[name];
  return [
    {
      table: "Audits that broke their promise",
      work: name,
      ours: `${failures} of ${DRAWS}`,
      target: `at most ${MOST_FAILURES}`,
      met: failures <= MOST_FAILURES,
    },
    {
      table: `Share of the other rows accepted after auditing ${SIZE}`,
      work: name,
      ours: `${accepted.toFixed(1)} (and ${safe.toFixed(1)} in a broader category)`,
      ...(target !== undefined && { target: String(target), met: accepted >= target }),
    },
  ];
}
