import type { Signal } from "../../catalog/item.ts";
import { P } from "../../learn/p.ts";
import type { Measured } from "./shortlist.ts";
import { BIT, type BySignal, type Fusion, SIGNAL_SETS, type SignalSet, subsets } from "./state.ts";
import { type Verdicts, verdicts } from "./verdicts.ts";

/** The accuracy that may be given up by not reading one signal. */
const ALLOWED_LOSS = P("LOSS", 0.001);
/** With few labels every confidence is low, but the choice of all the signals is still the better one. */
const LEAST_LOSS = P("LLOSS", 0.25);
/** Fewer items than this cannot show where stopping is safe, and every signal is read. */
const MIN_ITEMS = 200;

export type AllVerdicts = Readonly<Record<SignalSet, Verdicts>>;

export function allVerdicts(measured: Measured, mixes: Fusion["mixes"], signals: SignalSet): AllVerdicts {
  return Object.fromEntries(subsets(signals).map((set) => [set, verdicts(measured, mixes, set)]));
}

/**
 * For each signal after the first, the confidence above which it is not worth reading. An item's loss is how much
 * likelier all the signals make their own choice than the early one, which needs no labels.
 */
export function chooseExits(all: AllVerdicts, allowed: SignalSet): BySignal<number> {
  const full = all[allowed];
  const rows = full.best.length;
  const width = full.shares.length / rows;
  const exits: Partial<Record<Signal, number>> = {};
  for (const signal of rows < MIN_ITEMS ? [] : SIGNAL_SETS[allowed].slice(1)) {
    const { best, confidences } = all[allowed & (BIT[signal] - 1)];
    let loss = 0;
    for (const item of [...best.keys()].sort((a, b) => confidences[b] - confidences[a])) {
      if (best[item] < 0) break;
      const likelier = full.confidences[item] - full.shares[item * width + best[item]];
      const overrated = Math.max(0, confidences[item] - full.shares[item * width + best[item]]);
      loss += (best[item] === full.best[item] ? 0 : Math.max(likelier, LEAST_LOSS)) + P("BRIER", 0.5) * overrated ** 2;
      if (loss > ALLOWED_LOSS * rows) break;
      exits[signal] = confidences[item];
    }
  }
  return exits;
}

/** What the cascade makes of each item that has something to read: its confidence, and the place of its choice. */
export function runCascade(
  all: AllVerdicts,
  allowed: SignalSet,
  exits: BySignal<number>,
): { confidence: number; best: number }[] {
  return [...all[allowed].best.keys()].flatMap((item) => {
    let read = 0;
    for (const signal of SIGNAL_SETS[allowed]) {
      if (read > 0 && all[read].confidences[item] >= (exits[signal] ?? Number.POSITIVE_INFINITY)) break;
      read |= BIT[signal];
    }
    const { best, confidences } = all[read];
    return best[item] < 0 ? [] : [{ confidence: confidences[item], best: best[item] }];
  });
}
