import { Kernel } from "../io/kernel.ts";
import type { SparseMatrix } from "./matrix.ts";

/** Rows given as a product, items × terms times terms × features, which is far smaller than the rows themselves. */
export interface FactoredRows {
  readonly items: SparseMatrix;
  readonly terms: SparseMatrix;
}

/** One block of categories is one cache line of weights. */
export const BLOCK = 16;

export interface MarginTask {
  readonly rows: FactoredRows;
  /** From `squaredLengths`. */
  readonly lengths: Float32Array;
  /** Items × categories: the score that each item should reach. It should stay under 0 in the other categories. */
  readonly targets: SparseMatrix;
  /** How much each item counts. */
  readonly weights: Float32Array;
  /** These are scored by classifiers that have not seen them. */
  readonly held: Int32Array;
  /** Goes on to learn the held items too, and returns the weights. */
  readonly finish: boolean;
  readonly blocks: readonly number[];
}

export interface BlockFit {
  readonly block: number;
  /** Held items × 16. */
  readonly scores: Float32Array;
  /** The weights that matter, each at feature × 16 + its category within the block. */
  readonly places: Int32Array;
  readonly values: Float32Array;
}

interface MarginKernel {
  setItems(starts: number, indexes: number, values: number): void;
  setTerms(count: number, starts: number, indexes: number, values: number): void;
  scoreTerms(weights: number, termScores: number): void;
  scoreItems(rows: number, count: number, termScores: number, out: number): void;
  descend(...addresses: [number, number, number, number, number, number, number, number, number]): number;
  listWeights(weights: number, features: number, leasts: number, places: number, values: number): number;
}

const RIDGE = 0.25;
const TOLERANCE = 0.03;
const PASSES = 6;
/** A block is done when the items that a pass moved are no more than this share of its own. */
const SETTLED = 0.1;
/** Smaller weights are dropped. On a feature that many items have, a far smaller one still matters. */
const LEAST_WEIGHT = 0.012;
/** The first pass takes a block's own items and one in this many others, which spares most of the rest a visit. */
const FIRST_PASS_STRIDE = 8;

/** For each feature, how often the items use it. */
export function columnUses({ items, terms }: FactoredRows): Float32Array {
  const termUses = new Int32Array(terms.rows);
  for (let at = 0; at < items.indexes.length; at++) termUses[items.indexes[at]]++;
  const uses = new Float32Array(terms.columns);
  for (let term = 0; term < terms.rows; term++) {
    for (let at = terms.starts[term]; at < terms.starts[term + 1]; at++) uses[terms.indexes[at]] += termUses[term];
  }
  return uses;
}

export function squaredLengths({ items, terms }: FactoredRows): Float32Array {
  const sums = new Float32Array(terms.columns);
  const owners = new Int32Array(terms.columns).fill(-1);
  const lengths = new Float32Array(items.rows);
  const { starts, indexes, values } = terms;
  for (let item = 0; item < items.rows; item++) {
    let length = 0;
    for (let outer = items.starts[item]; outer < items.starts[item + 1]; outer++) {
      const term = items.indexes[outer];
      for (let at = starts[term], end = starts[term + 1]; at < end; at++) {
        const feature = indexes[at];
        const before = owners[feature] === item ? sums[feature] : 0;
        const value = items.values[outer] * values[at];
        length += value * (value + 2 * before);
        sums[feature] = before + value;
        owners[feature] = item;
      }
    }
    lengths[item] = length;
  }
  return lengths;
}

let instance: Kernel<MarginKernel> | undefined;

/** See kernels/margin.ts for the objective. A block's result does not depend on which others are in the task. */
export function fitBlocks(task: MarginTask): BlockFit[] {
  instance ??= new Kernel<MarginKernel>("margin");
  const kernel = instance;
  return kernel.scoped(() => {
    const { items, terms } = task.rows;
    kernel.call.setItems(kernel.put(items.starts), kernel.put(items.indexes), kernel.put(items.values));
    kernel.call.setTerms(terms.rows, kernel.put(terms.starts), kernel.put(terms.indexes), kernel.put(terms.values));
    const lengths = kernel.put(task.lengths);
    const leasts = task.finish ? kernel.put(columnUses(task.rows).map((uses) => LEAST_WEIGHT / Math.sqrt(uses))) : 0;
    const ridges = kernel.put(task.weights.map((weight) => RIDGE / weight));
    const all = Int32Array.from(task.weights.keys()).filter((item) => task.weights[item] > 0);
    const isHeld = new Uint8Array(items.rows);
    for (const item of task.held) isHeld[item] = 1;
    const seen = all.filter((item) => !isHeld[item]);
    const [allAt, seenAt, heldAt] = [all, seen, task.held].map((list) => kernel.put(list));

    return task.blocks.map((block) =>
      kernel.scoped(() => {
        const line = (count: number): number => kernel.reserve(count * BLOCK * 4);
        const [targets, duals, weights, termScores] = [items.rows, items.rows, terms.columns, terms.rows].map(line);
        const own = placeTargets(task.targets, block, kernel.view(Float32Array, targets, items.rows * BLOCK));
        const descend = (list: number, count: number, screen: number): number =>
          kernel.call.descend(list, count, lengths, ridges, targets, duals, weights, screen, TOLERANCE);
        const settled = SETTLED * own.reduce((sum, isOwn) => sum + isOwn, 0);
        const converge = (list: number, count: number, passes: number): void => {
          for (let pass = 0; pass < passes; pass++) {
            kernel.call.scoreTerms(weights, termScores);
            if (descend(list, count, termScores) <= settled) return;
          }
        };

        const first = seen.filter((item, at) => own[item] || at % FIRST_PASS_STRIDE === 0);
        descend(kernel.put(first), first.length, 0);
        converge(seenAt, seen.length, PASSES - 1);
        const out = line(task.held.length);
        if (task.held.length > 0) kernel.call.scoreTerms(weights, termScores);
        kernel.call.scoreItems(heldAt, task.held.length, termScores, out);
        const scores = kernel.view(Float32Array, out, task.held.length * BLOCK).slice();
        if (!task.finish) return { block, scores, places: new Int32Array(), values: new Float32Array() };

        if (seen.length < all.length) converge(allAt, all.length, PASSES / 2);
        const places = line(terms.columns);
        const count = kernel.call.listWeights(weights, terms.columns, leasts, places, weights);
        return {
          block,
          scores,
          places: kernel.view(Int32Array, places, count).slice(),
          values: kernel.view(Float32Array, weights, count).slice(),
        };
      }),
    );
  });
}

/** Fills in a block's targets, and marks the items that have any. */
function placeTargets({ rows, starts, indexes, values }: SparseMatrix, block: number, lines: Float32Array): Uint8Array {
  const own = new Uint8Array(rows);
  for (let item = 0; item < rows; item++) {
    for (let at = starts[item]; at < starts[item + 1]; at++) {
      const lane = indexes[at] - block * BLOCK;
      if (lane < 0 || lane >= BLOCK) continue;
      lines[item * BLOCK + lane] = values[at];
      own[item] = 1;
    }
  }
  return own;
}
