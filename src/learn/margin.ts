import { Kernel } from "../io/kernel.ts";
import type { FactoredRows } from "./factored-rows.ts";
import type { SparseMatrix } from "./matrix.ts";

/** One block of categories is one cache line of weights. */
export const BLOCK = 16;

export interface MarginTask {
  readonly rows: FactoredRows;
  /** From `squaredLengths` and `columnUses`. */
  readonly lengths: Float32Array;
  readonly uses: Float32Array;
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
  listSupport(rows: number, count: number, duals: number, out: number): number;
  listWeights(weights: number, features: number, leasts: number, places: number, values: number): number;
}

const RIDGE = 0.25;
const TOLERANCE = 0.03;
/** Whole passes, after the first. Learning the held items too takes half as many more. */
const PASSES = 4;
/** A block is done when the items that a pass moved are no more than this share of its own. */
const SETTLED = 0.1;
/** Smaller weights are dropped. On a feature that many items have, a far smaller one still matters. */
const LEAST_WEIGHT = 0.012;
/** The first pass takes a block's own items and one in this many others, which spares most of the rest a visit. */
const FIRST_PASS_STRIDE = 8;
const OTHERS_AN_OWN_ITEM = 20;
/** With many categories few items have a say in a block. A pass over just those may cost this share of a whole one. */
const CHEAP_PASS = 0.5;
/** So many cheap passes follow each whole one, and stand in for as many whole ones. */
const CHEAP_PASSES = 2;
/** V8 optimises WebAssembly between calls and never during one, so a first pass in one call would run slowly. */
const ROWS_A_CALL = 64;

let instance: Kernel<MarginKernel> | undefined;

/** Some items in the kernel's memory. */
interface List {
  readonly address: number;
  readonly count: number;
}

/** What all the blocks of a task share. The numbers are addresses, but for `few`. */
interface Placed {
  readonly lengths: number;
  readonly ridges: number;
  readonly leasts: number;
  readonly all: List;
  readonly seen: List;
  readonly held: List;
  /** A pass over this many items is cheap. */
  readonly few: number;
}

/** See kernels/margin.ts for the objective. A block's result does not depend on which others are in the task. */
export function fitBlocks(task: MarginTask): BlockFit[] {
  instance ??= new Kernel<MarginKernel>("margin");
  const kernel = instance;
  return kernel.scoped(() => {
    const placed = placeTask(kernel, task);
    return task.blocks.map((block) => kernel.scoped(() => fitBlock(kernel, task, placed, block)));
  });
}

function placeList(kernel: Kernel<MarginKernel>, items: Int32Array): List {
  return { address: kernel.put(items), count: items.length };
}

function placeTask(kernel: Kernel<MarginKernel>, task: MarginTask): Placed {
  const { items, terms } = task.rows;
  kernel.call.setItems(kernel.put(items.starts), kernel.put(items.indexes), kernel.put(items.values));
  kernel.call.setTerms(terms.rows, kernel.put(terms.starts), kernel.put(terms.indexes), kernel.put(terms.values));
  const all = Int32Array.from(task.weights.keys()).filter((item) => task.weights[item] > 0);
  const isHeld = new Uint8Array(items.rows);
  for (const item of task.held) isHeld[item] = 1;
  const seen = all.filter((item) => !isHeld[item]);
  const featuresAnItem = task.uses.reduce((sum, uses) => sum + uses, 0) / items.rows;
  return {
    lengths: kernel.put(task.lengths),
    ridges: kernel.put(task.weights.map((weight) => RIDGE / weight)),
    leasts: task.finish ? kernel.put(task.uses.map((uses) => LEAST_WEIGHT / Math.sqrt(uses))) : 0,
    all: placeList(kernel, all),
    seen: placeList(kernel, seen),
    held: placeList(kernel, task.held),
    few: (CHEAP_PASS * (items.indexes.length + terms.indexes.length)) / featuresAnItem,
  };
}

function fitBlock(kernel: Kernel<MarginKernel>, task: MarginTask, placed: Placed, block: number): BlockFit {
  const { call } = kernel;
  const { items, terms } = task.rows;
  const { lengths, ridges, all, seen, held } = placed;
  const line = (count: number): number => kernel.reserve(count * BLOCK * 4);
  const [targets, duals, weights, termScores] = [items.rows, items.rows, terms.columns, terms.rows].map(line);
  const support = kernel.reserve(all.count * 4);
  const own = placeTargets(task.targets, block, kernel.view(Float32Array, targets, items.rows * BLOCK));
  const owners = own.reduce((sum, isOwn) => sum + isOwn, 0);

  /** True when the pass has left the block settled. */
  const descend = ({ address, count }: List, screen = 0): boolean => {
    let moved = 0;
    for (let at = 0; at < count; at += ROWS_A_CALL) {
      const rows = Math.min(ROWS_A_CALL, count - at);
      moved += call.descend(address + at * 4, rows, lengths, ridges, targets, duals, weights, screen, TOLERANCE);
    }
    return moved <= SETTLED * owners;
  };
  /** Passes over the items that have a say, if they are few. */
  const polish = ({ address, count }: List, passes: number): boolean => {
    const supporters = { address: support, count: call.listSupport(address, count, duals, support) };
    if (supporters.count > placed.few) return false;
    for (let pass = 0; pass < passes; pass++) if (descend(supporters)) break;
    return true;
  };
  const some = ({ address, count }: List, wanted: (item: number, at: number) => boolean): List =>
    placeList(kernel, kernel.view(Int32Array, address, count).filter(wanted));
  const converge = (list: List, passes: number): void => {
    // The many others pull a category's scores down in every pass, each category's by another amount.
    const owned = some(list, (item) => own[item] > 0 && owners <= placed.few);
    for (let pass = 0; pass < passes; pass++) {
      call.scoreTerms(weights, termScores);
      const settled = descend(list, termScores);
      if (!settled && polish(list, CHEAP_PASSES)) pass += CHEAP_PASSES;
      descend(owned);
      if (settled) return;
    }
  };

  const stride = Math.max(FIRST_PASS_STRIDE, Math.floor(seen.count / (OTHERS_AN_OWN_ITEM * owners)));
  const first = some(seen, (item, at) => own[item] > 0 || at % stride === 0);
  descend(first);
  polish(first, 1);
  converge(seen, PASSES);
  const out = line(held.count);
  if (held.count > 0) call.scoreTerms(weights, termScores);
  call.scoreItems(held.address, held.count, termScores, out);
  const scores = kernel.view(Float32Array, out, held.count * BLOCK).slice();
  if (!task.finish) return { block, scores, places: new Int32Array(), values: new Float32Array() };

  if (seen.count < all.count) converge(all, PASSES / 2);
  const places = line(terms.columns);
  const count = call.listWeights(weights, terms.columns, placed.leasts, places, weights);
  return {
    block,
    scores,
    places: kernel.view(Int32Array, places, count).slice(),
    values: kernel.view(Float32Array, weights, count).slice(),
  };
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
