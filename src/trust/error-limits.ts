import { LRUCache } from "lru-cache";
import { chanceOfAtMost, hitChances } from "./hypergeometric.ts";

/**
 * Line the wrong items up in any order that was fixed before the draw. Which of them a uniform sample hits is pure
 * chance, with a law that depends only on the sizes of the sample and the population. So one table bounds the wrong
 * items that the sample missed by those that it found, for every beginning of the line at once: with the ranking as
 * the order, that is every threshold.
 */
export interface LimitSettings {
  readonly population: number;
  readonly sample: number;
  /** A limit above this would be of no use to the caller. */
  readonly useful: number;
  /** The chance that any of the limits is too low. */
  readonly risk: number;
}

/** Where the sample found at most `found` wrong items, it missed at most `missed`. */
export interface Limit {
  readonly found: number;
  readonly missed: number;
}

// These three share out the risk, and were chosen by simulation. The limits hold whatever they are.
const LAST_LIMIT_SHARE = 0.6;
const TILT = 1.5;
const MOST_LIMITS = 16;

const known = new LRUCache<string, readonly Limit[]>({ max: 256 });

/** In rising order; none when the sample is too small to show anything useful. */
export function errorLimits(settings: LimitSettings): readonly Limit[] {
  const key = [settings.population, settings.sample, settings.useful, settings.risk].join();
  const limits = known.get(key) ?? fitLimits(settings);
  known.set(key, limits);
  return limits;
}

/** The most wrong items that the sample can have missed where it found this many. */
export function mostMissed(limits: readonly Limit[], found: number): number {
  return limits.find((limit) => limit.found >= found)?.missed ?? Number.POSITIVE_INFINITY;
}

/** The exact chance that some limit is too low, in the worst case: a line of wrong items long enough to reach all. */
export function chanceOfBreach(population: number, sample: number, limits: readonly Limit[]): number {
  const most = limits.at(-1)?.found ?? 0;
  let unbroken = new Float64Array(most + 1).fill(1, 0, 1);
  let passed = 0;
  let breach = 0;
  for (const { found, missed } of limits) {
    const reached = found + missed + 1;
    const next = new Float64Array(most + 1);
    unbroken.forEach((chance, hits) => {
      if (chance === 0) return;
      hitChances(population - passed, sample - hits, reached - passed, most - hits).forEach((step, more) => {
        if (hits + more <= found) breach += chance * step;
        else next[hits + more] += chance * step;
      });
    });
    unbroken = next;
    passed = reached;
  }
  return breach;
}

function fitLimits({ population, sample, useful, risk }: LimitSettings): Limit[] {
  if (sample >= population) return [];
  const riskOf = (found: number, missed: number): number =>
    chanceOfAtMost(population, sample, found + missed + 1, found);
  if (riskOf(0, useful) > risk) return [];
  const last = Math.max(0, firstThat(sample, (found) => riskOf(found, useful) > LAST_LIMIT_SHARE * risk) - 1);
  if (last === 0) return [{ found: 0, missed: firstThat(useful, (count) => riskOf(0, count) <= risk) }];
  const stride = Math.ceil((last + 1) / MOST_LIMITS);

  const limitsAt = (level: number): Limit[] => {
    const limits = [{ found: last, missed: useful }];
    for (let found = last - stride; found >= 0; found -= stride) {
      const own = level * ((found + 1) / (last + 1)) ** TILT;
      const missed = firstThat(limits[0].missed, (count) => riskOf(found, count) <= own);
      if (missed < limits[0].missed) limits.unshift({ found, missed });
    }
    return limits;
  };
  const steps = 256;
  const breaches = (step: number): boolean =>
    chanceOfBreach(population, sample, limitsAt((risk * step) / steps)) > risk;
  return limitsAt((risk * Math.max(0, firstThat(steps + 1, breaches) - 1)) / steps);
}

/** By bisection, a whole number below `end` that passes while the one before it fails; `end` when none does. */
function firstThat(end: number, passes: (value: number) => boolean): number {
  let [low, high] = [0, end];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
