import type { Measured } from "./shortlist.ts";
import { BIT, type BySignal, type Mixes, SIGNAL_SETS, type SignalSet, subsets } from "./state.ts";
import { type Verdicts, verdicts } from "./verdicts.ts";

/** The accuracy that may be given up by not reading one signal. */
const ALLOWED_LOSS = 0.001;
/** With few labels every confidence is low, but the choice of all the signals is still the better one. */
const LEAST_LOSS = 0.25;
/** An item that keeps its category but stops too sure of it spoils the top of the ranking, which an audit accepts. */
const OVERRATING = 0.35;
/** Fewer items than this cannot show where stopping is safe, and every signal is read. */
const MIN_ITEMS = 200;

export type AllVerdicts = Readonly<Record<SignalSet, Verdicts>>;

export function allVerdicts(measured: Measured, mixes: Mixes, signals: SignalSet): AllVerdicts {
  return Object.fromEntries(subsets(signals).map((set) => [set, verdicts(measured, mixes, set)]));
}

/**
 * For each signal after the first, the confidence above which it is not worth reading. An item's loss is how much
 * likelier all the signals make their own choice than the early one, which needs no labels. Of the examples
 * and the items, the more cautious decides.
 */
export function chooseExits(witnesses: readonly AllVerdicts[], allowed: SignalSet): BySignal<number> {
  const usable = witnesses.filter((all) => all[allowed].best.length >= MIN_ITEMS);
  const later = usable.length > 0 ? SIGNAL_SETS[allowed].slice(1) : [];
  return Object.fromEntries(
    later.map((signal) => [
      signal,
      Math.max(...usable.map((all) => exitOf(all[allowed & (BIT[signal] - 1)], all[allowed]))),
    ]),
  );
}

function exitOf({ best, confidences }: Verdicts, full: Verdicts): number {
  const width = full.shares.length / best.length;
  let exit = Number.POSITIVE_INFINITY;
  let loss = 0;
  for (const item of [...best.keys()].sort((a, b) => confidences[b] - confidences[a])) {
    if (best[item] < 0) break;
    const share = full.shares[item * width + best[item]];
    if (best[item] !== full.best[item]) loss += Math.max(full.confidences[item] - share, LEAST_LOSS);
    if (share < confidences[item]) loss += OVERRATING * divergence(share, confidences[item]);
    if (loss > ALLOWED_LOSS * best.length) break;
    exit = confidences[item];
  }
  return exit;
}

/** What the cascade makes of each item that has something to read: its confidence, and the place of its choice. */
export function runCascade(
  all: AllVerdicts,
  allowed: SignalSet,
  exits: BySignal<number>,
): { item: number; confidence: number; best: number }[] {
  return [...all[allowed].best.keys()].flatMap((item) => {
    let read = 0;
    for (const signal of SIGNAL_SETS[allowed]) {
      if (read > 0 && all[read].confidences[item] >= (exits[signal] ?? Number.POSITIVE_INFINITY)) break;
      read |= BIT[signal];
    }
    const { best, confidences } = all[read];
    return best[item] < 0 ? [] : [{ item, confidence: confidences[item], best: best[item] }];
  });
}

/** The Kullback–Leibler divergence between two chances of being right. */
function divergence(truer: number, claimed: number): number {
  const part = (p: number, q: number): number => p * Math.log((p + 1e-4) / (q + 1e-4));
  return part(truer, claimed) + part(1 - truer, 1 - claimed);
}
