import type { Shortlists } from "../../learn/softmax-weights.ts";
import { VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import { NEIGHBOURS } from "./exemplar-terms.ts";
import type { Batch, Scorer } from "./scorer.ts";
import { BIT, type Mixes, SIGNAL_SETS, type SignalSet, TERMS } from "./state.ts";

/** For each item, `NEIGHBOURS` exemplars and the weight of each one's label; 0 where there are fewer. */
export interface NeighbourLists {
  readonly positions: Int32Array;
  readonly weights: Float32Array;
}

/** All that training needs to know of some items, in space that does not grow with the taxonomy. */
export interface Measured extends Shortlists, Readonly<Record<VectorSignal, NeighbourLists>> {
  /** For each item: the signals that it had, and its best match in each of the three. */
  readonly signals: Uint8Array;
  readonly matches: Float32Array;
}

export interface ShortlistTask {
  readonly batch: Batch;
  /** They choose the candidates. */
  readonly mixes: Mixes;
  /** For examples: the right category of each, which is put first on its list. */
  readonly truths?: Int32Array;
}

const WIDTH = 32;
/** Each signal names this many by itself, so that a list serves every set of signals. */
const OWN = 7;

export function emptyMeasured(rows: number, categories: number): Measured {
  const width = Math.min(WIDTH, categories);
  const neighbours = (): NeighbourLists => ({
    positions: new Int32Array(rows * NEIGHBOURS),
    weights: new Float32Array(rows * NEIGHBOURS),
  });
  return {
    rows,
    width,
    terms: TERMS,
    others: categories - width,
    categories: new Int32Array(rows * width),
    values: new Float32Array(rows * (width + 1) * TERMS),
    signals: new Uint8Array(rows),
    matches: new Float32Array(rows * 3),
    meaning: neighbours(),
    picture: neighbours(),
  };
}

/** Copies all the rows of `part` into `whole`, from that row on. */
export function copyMeasured(part: Measured, whole: Measured, first: number): void {
  const copy = (from: ArrayLike<number>, to: { set(from: ArrayLike<number>, at: number): void }): void =>
    to.set(from, (first * from.length) / part.rows);
  for (const key of ["categories", "values", "signals", "matches"] as const) copy(part[key], whole[key]);
  for (const signal of VECTOR_SIGNALS) {
    copy(part[signal].positions, whole[signal].positions);
    copy(part[signal].weights, whole[signal].weights);
  }
}

export function shortlist(scorer: Scorer, { batch, mixes, truths }: ShortlistTask): Measured {
  const measured = emptyMeasured(batch.count, scorer.categories);
  const { width, others, values } = measured;
  scorer.with(batch, () => {
    const { kernel, bytes, fused, terms } = scorer;
    const fuse = SIGNAL_SETS.map((_, set) => mixes[set] && scorer.place(mixes[set]));
    const [positions, scores] = [kernel.reserve(width * 4), kernel.reserve(width * 4)];
    scorer.each(batch, (item, signals) => {
      measured.signals[item] = signals;
      if (signals === 0) return;
      const listed = new Set(truths ? [truths[item]] : []);
      const list = (set: SignalSet, count: number): void => {
        fuse[set]();
        const found = kernel.call.largest(fused, bytes, -1e20, count, positions, scores);
        for (let rank = 0; rank < found && listed.size < width; rank++)
          listed.add(scorer.integers[positions / 4 + rank]);
      };
      for (const signal of SIGNAL_SETS[signals]) list(BIT[signal], Math.min(OWN, width));
      list(signals, width);
      const candidates = [...listed];
      measured.categories.set(candidates, item * width);
      measured.matches.set(scorer.matches, item * 3);

      for (let term = 0, first = item * (width + 1) * TERMS; term < TERMS; term++) {
        const row = (terms + term * bytes) / 4;
        // The padding of a row holds leftovers.
        scorer.floats.fill(0, row + scorer.categories, row + bytes / 4);
        let rest = kernel.call.total(row * 4, bytes);
        for (let line = 0; line < width; line++) {
          values[first + line * TERMS + term] = scorer.floats[row + candidates[line]];
          rest -= scorer.floats[row + candidates[line]];
        }
        values[first + width * TERMS + term] = others > 0 ? rest / others : 0;
      }
      for (const signal of VECTOR_SIGNALS) {
        const found = signals & BIT[signal] ? scorer.exemplars[signal]?.neighbours : undefined;
        for (let rank = 0; found && rank < found.count; rank++) {
          measured[signal].positions[item * NEIGHBOURS + rank] = scorer.integers[found.positions / 4 + rank];
          measured[signal].weights[item * NEIGHBOURS + rank] = scorer.floats[found.weights / 4 + rank];
        }
      }
    });
  });
  return measured;
}
