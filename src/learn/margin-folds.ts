import { inOrder } from "../io/in-order.ts";
import type { Runtime } from "../io/runtime.ts";
import { shared } from "../io/shared.ts";
import { type HeldScores, HighestScores } from "./held-scores.ts";
import { BLOCK, type BlockFit, type MarginTask } from "./margin.ts";

export type Lesson = Pick<MarginTask, "rows" | "lengths" | "uses" | "targets" | "weights">;

/** The weights of one block, and the category of each of its lanes. */
export interface WeightList extends Pick<BlockFit, "places" | "values"> {
  readonly categories: Int32Array;
}

export interface FoldFits {
  readonly held: HeldScores;
  /** From all the items. Empty unless `finish` was asked for. */
  readonly weights: readonly WeightList[];
}

const TASKS_A_THREAD = 3;
/** A task's scores wait in memory until it ends. */
const MAX_BLOCKS_A_TASK = 32;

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
  const shares = Math.ceil((TASKS_A_THREAD * runtime.pool.threads) / folds.length);
  const size = Math.max(1, Math.min(MAX_BLOCKS_A_TASK, Math.floor(blocks.length / shares)));
  const thread = runtime.pool.module<typeof import("./margin.thread.ts")>("margin");

  const items = Int32Array.from(folds.flatMap((fold) => [...fold]));
  const highest = new HighestScores(items.length);
  const weights: WeightList[] = [];
  let [done, offset] = [0, 0];
  const fitFold = async (fold: Int32Array, index: number): Promise<void> => {
    const first = offset;
    offset += fold.length;
    const task = { ...lesson, targets, held: fold, finish: finish && index === 0 };
    const parts = Array.from({ length: Math.ceil(blocks.length / size) }, (_, part) =>
      blocks.slice(part * size, (part + 1) * size),
    );
    // In the order of the blocks, so that neither ties nor sums depend on how they were shared out.
    for await (const fits of inOrder(parts, (some) => thread.fit({ ...task, blocks: some }), parts.length)) {
      for (const { block, scores, places, values } of fits) {
        const categories = used.subarray(block * BLOCK, (block + 1) * BLOCK);
        highest.add(first, categories, scores);
        if (task.finish) weights.push({ places, values, categories });
      }
      done += fits.length;
      runtime.signal?.throwIfAborted();
      runtime.progress({ step: "Learning words", done, total: blocks.length * folds.length });
    }
  };
  await Promise.all(folds.map(fitFold));
  return { held: { items, ...highest.finish(used.length) }, weights };
}
