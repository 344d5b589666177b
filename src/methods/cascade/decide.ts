import type { Signal } from "../../catalog/item.ts";
import { CANDIDATES } from "../method.ts";
import type { Batch, Scorer } from "./scorer.ts";
import { BIT, type Fusion, type Mix, SIGNAL_SETS, type SignalSet, signalOf, TERMS } from "./state.ts";

/** Flat arrays, which cross between threads far faster than an object for each item. */
export interface Decisions {
  /** `CANDIDATES` for each item; -1 where there are fewer. */
  readonly categories: Int16Array;
  readonly confidences: Float32Array;
  /** For each item, the signals that it had, and `UNFAMILIAR`. */
  readonly flags: Uint8Array;
  /** With `explain`: for each item, the signal that put its category furthest ahead of the runner-up. */
  readonly decidedBy?: readonly (Signal | undefined)[];
}

export const UNFAMILIAR = 8;
/** A candidate beyond the runner-up is dropped when it is this far behind, in logits: 1 in 150. */
const GAP = 5;
/** Text without one known word is familiar only if its character n-grams match this well. */
const MATCH_WITHOUT_WORDS = 0.35;

export function decide(scorer: Scorer, fusion: Fusion, batch: Batch, explain: boolean): Decisions {
  const categories = new Int16Array(batch.count * CANDIDATES).fill(-1);
  const confidences = new Float32Array(batch.count * CANDIDATES);
  const flags = new Uint8Array(batch.count);
  const decidedBy: (Signal | undefined)[] | undefined = explain ? [] : undefined;
  scorer.with(batch, () => {
    const { kernel, bytes, fused } = scorer;
    const read = (batch.words ? BIT.words : 0) | (batch.meaning ? BIT.meaning : 0) | (batch.picture ? BIT.picture : 0);
    const fuse = SIGNAL_SETS.map((_, set) => set > 0 && (set & read) === set && scorer.place(fusion.mixes[set]));
    const [positions, shares] = [kernel.reserve(CANDIDATES * 4), kernel.reserve(CANDIDATES * 4)];
    scorer.each(batch, (item, signals) => {
      const fuseTerms = fuse[signals];
      if (!fuseTerms) return;
      fuseTerms();
      const found = kernel.call.likeliest(fused, bytes, GAP, CANDIDATES, positions, shares);
      const at = item * CANDIDATES;
      for (let rank = 0; rank < found; rank++) {
        categories[at + rank] = scorer.integers[positions / 4 + rank];
        confidences[at + rank] = scorer.floats[shares / 4 + rank];
      }
      flags[item] = isUnfamiliar(scorer, fusion, signals) ? signals | UNFAMILIAR : signals;
      if (decidedBy) decidedBy[item] = decisive(scorer, fusion.mixes[signals], categories[at], categories[at + 1]);
    });
  });
  return { categories, confidences, flags, decidedBy };
}

function isUnfamiliar({ matches, knownWords }: Scorer, { floors }: Fusion, signals: SignalSet): boolean {
  if (signals & BIT.picture && matches[2] >= (floors.picture ?? 0)) return false;
  // An encoder finds a meaning even in gibberish.
  if (signals & BIT.words && knownWords === 0 && matches[0] < MATCH_WITHOUT_WORDS) return true;
  if (signals & BIT.words && matches[0] >= (floors.words ?? 0)) return false;
  return !(signals & BIT.meaning && matches[1] >= (floors.meaning ?? 0));
}

/** Nothing, when no signal has a weight: a picture says nothing of a name. */
function decisive(scorer: Scorer, { weights }: Mix, first: number, second: number): Signal | undefined {
  const leads = new Map<Signal, number>();
  for (let term = 0; term < TERMS; term++) {
    const signal = signalOf(term);
    if (weights[term] === 0) continue;
    leads.set(
      signal,
      (leads.get(signal) ?? 0) + weights[term] * (scorer.term(term, first) - scorer.term(term, second)),
    );
  }
  return [...leads].sort((a, b) => b[1] - a[1])[0]?.[0];
}
