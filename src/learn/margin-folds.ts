import type { Runtime } from "../io/runtime.ts";
import { shared } from "../io/shared.ts";
import { BLOCK, type BlockFit, type MarginTask } from "./margin.ts";
import { padded, scoringKernel } from "./scoring-kernel.ts";

export type Lesson = Pick<MarginTask, "rows" | "lengths" | "targets" | "weights">;

/** The highest scores of some items, each from classifiers that had not seen it. */
export interface HeldScores {
  readonly items: Int32Array;
  /** `KEPT` for each item; -1 where there are fewer. */
  readonly categories: Int32Array;
  /** `KEPT` for each item, then the mean of its other scores. */
  readonly scores: Float32Array;
}

/** A list of weights, each for a feature and a category. */
export interface WeightList {
  readonly features: Int32Array;
  readonly categories: Uint16Array;
  readonly values: Float32Array;
}

export interface FoldFits {
  readonly held: HeldScores;
  /** From all the items. Empty unless `finish` was asked for. */
  readonly weights: readonly WeightList[];
}

export const KEPT = 16;
const TASKS_A_THREAD = 3;

/** Fits once for each fold, on all cores. Only the categories that some item has as a target cost anything. */
export async function fitFolds(
  lesson: Lesson,
  folds: readonly Int32Array[],
  finish: boolean,
  runtime: Runtime,
): Promise<FoldFits> {
  const used = Int32Array.from(new Set(lesson.targets.indexes)).sort();
  const places = new Int32Array(lesson.targets.columns);
  for (const [place, category] of used.entries()) places[category] = place;
  const targets = { ...lesson.targets, indexes: shared(lesson.targets.indexes.map((category) => places[category])) };
  const blocks = [...Array(Math.ceil(used.length / BLOCK)).keys()];
  const shares = Math.min(blocks.length, Math.ceil((TASKS_A_THREAD * runtime.pool.threads) / folds.length));
  const thread = runtime.pool.module<typeof import("./margin.thread.ts")>("margin");

  const items = Int32Array.from(folds.flatMap((fold) => [...fold]));
  const held = {
    items,
    categories: new Int32Array(items.length * KEPT).fill(-1),
    scores: new Float32Array(items.length * (KEPT + 1)),
  };
  let done = 0;
  let offset = 0;
  const fitted = await Promise.all(
    folds.map(async (fold, index) => {
      const first = offset;
      offset += fold.length;
      const task = { ...lesson, targets, held: fold, finish: finish && index === 0 };
      const parts = Array.from({ length: shares }, async (_, share) => {
        const fits = await thread.fitBlocks({ ...task, blocks: blocks.filter((block) => block % shares === share) });
        done += fits.length;
        runtime.signal?.throwIfAborted();
        runtime.progress({ step: "Learning words", done, total: blocks.length * folds.length });
        return fits;
      });
      const fits = (await Promise.all(parts)).flat().sort((a, b) => a.block - b.block);
      keepHighest(fits, used, held, first, fold.length);
      return fits.map((fit) => toWeightList(fit, used));
    }),
  );
  return { held, weights: finish ? fitted[0] : [] };
}

function keepHighest(
  fits: readonly BlockFit[],
  used: Int32Array,
  held: HeldScores,
  first: number,
  count: number,
): void {
  const kernel = scoringKernel();
  const bytes = padded(used.length) * 4;
  const [row, positions, values] = [fits.length * BLOCK, KEPT, KEPT].map((floats) => kernel.reserve(floats * 4));
  const scores = kernel.view(Float32Array, row, fits.length * BLOCK);
  const [found, highest] = [kernel.view(Int32Array, positions, KEPT), kernel.view(Float32Array, values, KEPT)];
  for (let item = 0; item < count; item++) {
    for (const fit of fits) {
      for (let lane = 0; lane < BLOCK; lane++) scores[fit.block * BLOCK + lane] = fit.scores[item * BLOCK + lane];
    }
    let rest = kernel.call.total(row, bytes);
    scores.fill(Number.NEGATIVE_INFINITY, used.length);
    const kept = kernel.call.largest(row, bytes, -1e9, KEPT, positions, values);
    const at = first + item;
    for (let rank = 0; rank < kept; rank++) {
      held.categories[at * KEPT + rank] = used[found[rank]];
      held.scores[at * (KEPT + 1) + rank] = highest[rank];
      rest -= highest[rank];
    }
    held.scores[at * (KEPT + 1) + KEPT] = used.length > kept ? rest / (used.length - kept) : 0;
  }
}

/** Reuses the fit's arrays: with 10,000 categories they are most of training's memory. */
function toWeightList({ block, places, values }: BlockFit, used: Int32Array): WeightList {
  const categories = new Uint16Array(places.length);
  for (let at = 0; at < places.length; at++) {
    categories[at] = used[block * BLOCK + (places[at] % BLOCK)];
    places[at] /= BLOCK;
  }
  return { features: places, categories, values };
}
