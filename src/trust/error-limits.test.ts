import fc from "fast-check";
import { expect, test } from "vitest";
import { chanceOfBreach, errorLimits } from "./error-limits.ts";
import { chanceOfAtMost, hitChances } from "./hypergeometric.ts";

test("the chances are those of a hand of cards and of a lottery", () => {
  expect(hitChances(52, 5, 4, 4)[2]).toBeCloseTo(103_776 / 2_598_960, 12);
  expect(hitChances(49, 6, 6, 6)[6] * 13_983_816).toBeCloseTo(1, 9);
});

test("the chances of a large sample add up to 1, though the first are too small for a double", () => {
  expect(chanceOfAtMost(1_000_000, 20_000, 50_000, 2000)).toBeCloseTo(1, 6);
});

test("the chance of a breach is the share of all possible samples that breach a limit", () => {
  const limits = [
    { found: 0, missed: 2 },
    { found: 2, missed: 5 },
  ];
  let [samples, breaches] = [0, 0];
  for (let mask = 0; mask < 2 ** 14; mask++) {
    const sampled = Array.from({ length: 14 }, (_, place) => (mask >> place) & 1);
    if (sampled.filter(Boolean).length !== 6) continue;
    samples++;
    let found = 0;
    const breached = sampled.some((hit, place) => {
      found += hit;
      return limits.some((limit) => found <= limit.found && place + 1 - found > limit.missed);
    });
    if (breached) breaches++;
  }
  expect(chanceOfBreach(14, 6, limits)).toBeCloseTo(breaches / samples, 12);
});

test("59 faultless rows are the fewest that certify 95% of a large set with all of the risk", () => {
  const limits = (sample) => errorLimits({ population: 1_000_000, sample, useful: 50_000, risk: 0.05 });
  expect([limits(58).length, limits(59).length]).toEqual([0, 1]);
});

test("the limits never spend more than their risk", () => {
  const settings = [fc.integer({ min: 2, max: 50_000 }), fc.integer({ min: 1, max: 1500 })];
  const shares = [fc.constantFrom(0.01, 0.05, 0.2), fc.constantFrom(0, 0.0001, 0.04)];
  fc.assert(
    fc.property(...settings, ...shares, (others, sample, share, risk) => {
      const population = others + sample;
      const limits = errorLimits({ population, sample, useful: Math.floor(others * share), risk });
      expect(chanceOfBreach(population, sample, limits)).toBeLessThanOrEqual(risk + 1e-12);
    }),
    { seed: 1, numRuns: 60 },
  );
});
