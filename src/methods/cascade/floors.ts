import { SIGNALS, type Signal } from "../../catalog/item.ts";
import type { Measured } from "./shortlist.ts";
import { BIT, type BySignal } from "./state.ts";
import { quantile } from "./verdicts.ts";

/** The share of ordinary items whose best match in one signal is under its floor. Few are so in every signal. */
const UNUSUAL = 0.05;
const MIN_ITEMS = 100;
/** Under the first, a match means nothing on any data; above the second, it always means something. */
const BOUNDS: Readonly<Record<Signal, readonly [number, number]>> = {
  words: [0.08, 0.25],
  meaning: [0.15, 0.4],
  picture: [0.15, 0.4],
};

/** Items that differ from the examples match them less well as a whole, and the floors sink with them. */
export function chooseFloors(examples: Measured | undefined, items: Measured | undefined): BySignal<number> {
  return Object.fromEntries(
    SIGNALS.map((signal, stage) => {
      const [own, others] = [examples, items].map((measured) =>
        [...(measured?.signals.keys() ?? [])].flatMap((row) =>
          measured && measured.signals[row] & BIT[signal] ? [measured.matches[row * 3 + stage]] : [],
        ),
      );
      const [least, most] = BOUNDS[signal];
      if (own.length === 0) return [signal, others.length < MIN_ITEMS ? 0 : Math.min(least, quantile(others, UNUSUAL))];
      const shift = others.length < MIN_ITEMS ? 1 : Math.min(1, quantile(others, 0.5) / (quantile(own, 0.5) || 1));
      return [signal, Math.min(most, Math.max(least, shift * quantile(own, UNUSUAL)))];
    }),
  );
}
