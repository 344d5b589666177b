import { VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import type { AllVerdicts } from "./exits.ts";
import { fittedTerms } from "./mixes.ts";
import type { Measured } from "./shortlist.ts";
import { BIT, type BySignal, type Mixes, SIGNAL_SETS, type SignalSet, signalOf, TERMS } from "./state.ts";
import { verdicts } from "./verdicts.ts";

/** Fewer held-out examples than this cannot show that a signal is useless. */
const MIN_EXAMPLES = 100;
/** A signal must take this share off the log loss. */
const MIN_GAIN = 0.02;
/** Its weights were fitted to the same examples, so noise too takes about this much off for each (Akaike). */
const GAIN_BY_LUCK = 1;
/** Where there is little loss left, no signal could beat luck, and this share is enough. */
const SURE_GAIN = 0.1;

/** The costlier signals that add nothing on the held-out examples that have them. The first signal always stays. */
export function uselessSignals(examples: Measured, all: AllVerdicts, signals: SignalSet): VectorSignal[] {
  let left = signals;
  return VECTOR_SIGNALS.filter((signal) => SIGNAL_SETS[signals].indexOf(signal) > 0)
    .toReversed()
    .filter((signal) => {
      const without = left & ~BIT[signal];
      const rows = [...examples.signals.keys()].filter((row) => examples.signals[row] & BIT[signal]);
      const loss = (set: SignalSet): number =>
        rows.reduce((sum, row) => sum - Math.log(all[set].shares[row * examples.width] + 1e-4), 0);
      // Where the other signals are never wrong, the examples cannot tell what this one would add on harder items.
      const tested = rows.some((row) => all[without].best[row] !== 0);
      const luck = GAIN_BY_LUCK * (fittedTerms(left).length - fittedTerms(without).length);
      const needed = Math.max(MIN_GAIN, Math.min(SURE_GAIN, luck / loss(without)));
      const useless = rows.length >= MIN_EXAMPLES && tested && loss(left) > (1 - needed) * loss(without);
      if (useless) left = without;
      return useless;
    });
}

/** Each signal's share of the leads that the likeliest categories have over the mean candidate. */
export function influence(measured: Measured, mixes: Mixes, signals: SignalSet): BySignal<number> {
  const { width, values } = measured;
  const leads = new Map(SIGNAL_SETS[signals].map((signal) => [signal, 0]));
  for (const [row, best] of verdicts(measured, mixes, signals).best.entries()) {
    for (let term = 0, first = row * (width + 1) * TERMS; best >= 0 && term < TERMS; term++) {
      const signal = signalOf(term);
      if (!leads.has(signal)) continue;
      let lead = values[first + best * TERMS + term];
      for (let line = 0; line < width; line++) lead -= values[first + line * TERMS + term] / width;
      leads.set(signal, (leads.get(signal) ?? 0) + lead * mixes[measured.signals[row] & signals].weights[term]);
    }
  }
  const total = [...leads.values()].reduce((sum, lead) => sum + Math.max(lead, 0), 0);
  return Object.fromEntries(
    [...leads].map(([signal, lead]) => [signal, total ? Math.max(lead, 0) / total : 1 / leads.size]),
  );
}
