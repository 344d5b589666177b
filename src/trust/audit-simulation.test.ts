import { describe, expect, test } from "vitest";
import { openAudit, population } from "./audit.testing.ts";
import { looksOf } from "./audit-design.ts";

const RUNS = 200;
// 5% of the runs, and two standard errors.
const MOST_FAILURES = RUNS * 0.05 + 2 * Math.sqrt(RUNS * 0.05 * 0.95);
const seeds = Array.from({ length: RUNS }, (_, seed) => seed);

/** Takes the lowest threshold at which the sample itself is 95% right. */
function naive(ranked, checks) {
  let [wrong, end] = [0, 0];
  checks
    .toSorted((a, b) => a.rank - b.rank)
    .forEach(({ rank, verdict }, place) => {
      if (verdict !== "right") wrong++;
      if (20 * wrong <= place + 1) end = rank + 1;
    });
  const sampled = new Set(checks.map(({ rank }) => rank));
  return { accepted: [...ranked.keys()].filter((rank) => rank < end && !sampled.has(rank)), safe: [] };
}

describe.each([
  ["a small set just short of the precision", population(240, () => 0.052)],
  ["a middling set just short of it", population(1500, () => 0.051)],
  ["a large set just short of it", population(10_000, () => 0.051)],
  ["errors that grow as confidence falls", population(3000, (place) => 0.03 + 0.06 * place)],
  ["errors among the surest guesses", population(3000, (place) => 0.08 - 0.058 * place)],
  ["ancestors that are no safer", population(3000, () => 0.052, { ancestorRate: () => 0.051 })],
])("%s", (_, items) => {
  const { design, ranked, draw, judge, isBroken } = openAudit(items);

  test("the promise fails in at most 5% of runs, for a person who looks again and again", () => {
    const stops = looksOf(design).filter(({ size }) => size <= 1000);
    const failures = seeds.filter((seed) => {
      const checks = draw(seed, 1040);
      return stops.some(({ size }) => isBroken(judge(checks.slice(0, size)))) || isBroken(judge(checks));
    });
    expect(failures.length).toBeLessThanOrEqual(MOST_FAILURES);
  });

  test("the naive threshold fails far more often, even with one look", () => {
    const failures = seeds.filter((seed) => isBroken(naive(ranked, draw(seed, design.aim))));
    expect(failures.length).toBeGreaterThan(RUNS * 0.25);
  });
});

test("a person who skips every wrong guess certifies nothing that is false", () => {
  const { draw, judge, isBroken } = openAudit(population(3000, () => 0.06));
  const skipping = (seed) => draw(seed, 700).map((check) => (check.verdict === "right" ? check : { rank: check.rank }));
  expect(seeds.filter((seed) => isBroken(judge(skipping(seed)))).length).toBeLessThanOrEqual(MOST_FAILURES);
});

test("300 answers accept most of what the best threshold in hindsight would", () => {
  const errorRate = (place) => 0.005 + 0.7 * place ** 6;
  const { draw, judge } = openAudit(population(3000, errorRate, { confidence: (place) => 1 - errorRate(place) }));
  const accepted = seeds.reduce((sum, seed) => sum + judge(draw(seed, 300)).accepted.length, 0) / RUNS / 2700;
  // The mean error down to a place p is 0.005 + 0.1 p^6, which reaches 0.05 at 0.875.
  expect(accepted).toBeGreaterThan(0.75 * 0.875);
});
