import { shared } from "../../io/shared.ts";
import { type HeldScores, KEPT } from "../../learn/held-scores.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import { forEntries, sparseRows } from "../../learn/sparse-rows.ts";
import type { VectorSignal } from "../../signals/item-vectors.ts";
import { NEIGHBOURS } from "./exemplar-terms.ts";
import type { Measured } from "./shortlist.ts";
import { EXEMPLAR_TERM, type Exemplars, TERM, TERMS } from "./state.ts";

// Between rounds only the labels change, so the items' taught terms are rewritten without measuring them again.

/** The known labels of the exemplars, then the guessed ones of the `items` that stand behind the rest. */
export function exemplarLabels(
  { categories, tightness }: Exemplars,
  items: readonly number[],
  labels: SparseMatrix,
): SparseMatrix {
  const all = sparseRows(categories.length + items.length, tightness.length, (at, add) =>
    at < categories.length ? add(categories[at], 1) : forEntries(labels, items[at - categories.length], add),
  );
  return { ...all, starts: shared(all.starts), indexes: shared(all.indexes), values: shared(all.values) };
}

export function writeTaughtWords(items: Measured, { categories, scores }: HeldScores): void {
  writeTerm(items, TERM.taughtWords, (item, add) => {
    const rest = scores[item * (KEPT + 1) + KEPT];
    for (let rank = 0; rank < KEPT && categories[item * KEPT + rank] >= 0; rank++) {
      add(categories[item * KEPT + rank], scores[item * (KEPT + 1) + rank] - rest);
    }
    return rest;
  });
}

export function writeTaughtNeighbours(items: Measured, signal: VectorSignal, labels: SparseMatrix): void {
  const { positions, weights } = items[signal];
  writeTerm(items, TERM[signal] + EXEMPLAR_TERM.taught, (item, add) => {
    for (let at = item * NEIGHBOURS; at < (item + 1) * NEIGHBOURS && weights[at] !== 0; at++) {
      forEntries(labels, positions[at], (category, share) => add(category, weights[at] * share));
    }
    return 0;
  });
}

/** `score` adds to some of an item's categories, and returns what all of them get besides. */
function writeTerm(
  { rows, width, others, categories, values }: Measured,
  term: number,
  score: (item: number, add: (category: number, value: number) => void) => number,
): void {
  const sums = new Float32Array(width + others);
  const add = (category: number, value: number): void => {
    sums[category] += value;
  };
  for (let item = 0; item < rows; item++) {
    for (let line = 0; line < width; line++) sums[categories[item * width + line]] = 0;
    const rest = score(item, add);
    for (let line = 0; line <= width; line++) {
      values[(item * (width + 1) + line) * TERMS + term] =
        rest + (line < width ? sums[categories[item * width + line]] : 0);
    }
  }
}
