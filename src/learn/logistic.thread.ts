import { moved } from "../io/moved.ts";
import {
  type Logistic,
  type LogisticKernel,
  openKernel,
  padded,
  putRows,
  type Rows,
  rowCount,
  weightCount,
} from "./logistic-kernel.ts";
import type { SparseMatrix } from "./matrix.ts";

/** Minimises the log loss of the targets plus `penalty` / 2 times the sum of the squared weights. */
export interface Problem {
  /** A column for each class. A row's values add up to its weight, and a row with none is left out. */
  readonly targets: SparseMatrix;
  readonly penalty: number;
  readonly epochs: number;
  /** The first step size, for rows of unit length. It falls evenly to zero. */
  readonly rate: number;
  /** Where the descent starts, in place of zero. The result is written over its weights. */
  readonly start?: Logistic;
}

interface Task {
  readonly rows: Rows;
  readonly problems: readonly Problem[];
}

// Below this the stored weights grow so large that single precision loses the steps.
const SMALLEST_SCALE = 1e-3;

let opened: LogisticKernel | undefined;

/** Stochastic gradient descent, in an order that depends on the problem alone. */
export function fitEach({ rows, problems }: Task): Logistic[] {
  opened ??= openKernel();
  const kernel = opened;
  const lengths = squaredLengths(rows);
  return kernel.scoped(() => {
    kernel.call.setRows(...putRows(kernel, rows));
    return problems.map((problem) => kernel.scoped(() => solve(kernel, rows, lengths, problem)));
  });
}

/** `fitEach` as the pool calls it. */
export function fitAndMove(task: Task): Logistic[] {
  const models = fitEach(task);
  return moved(
    models,
    models.map(({ weights }) => weights),
  );
}

function solve(kernel: LogisticKernel, rows: Rows, lengths: Float64Array, problem: Problem): Logistic {
  const { targets, epochs, start } = problem;
  const shape = { classes: targets.columns, terms: rows.sparse?.columns ?? 0, width: rows.dense?.columns ?? 0 };
  const used = Int32Array.from(lengths.keys()).filter((row) => targets.starts[row + 1] > targets.starts[row]);
  const weights = start ? kernel.put(start.weights) : kernel.reserve(4 * weightCount(shape));
  kernel.call.setModel(weights, shape.classes, shape.terms, shape.width, kernel.reserve(4 * padded(shape.classes)));
  const order = kernel.put(used);
  const labels = [targets.starts, targets.indexes, targets.values].map((array) => kernel.put(array));

  const meanLength = used.reduce((sum, row) => sum + lengths[row], 0) / used.length;
  const meanWeight = targets.values.reduce((sum, weight) => sum + weight, 0) / used.length;
  // The 1 is the input of the bias.
  const rateAt = (epoch: number): number => (problem.rate * (1 - epoch / epochs)) / (1 + meanLength) / meanWeight;
  const penalty = problem.penalty / used.length;
  let scale = 1;
  for (let epoch = 0; epoch < epochs && used.length > 0; epoch++) {
    shuffle(kernel.view(Int32Array, order, used.length), epoch + 1);
    scale = kernel.call.descend(order, used.length, ...labels, rateAt(epoch), rateAt(epoch + 1), penalty, scale);
    if (scale > SMALLEST_SCALE && epoch < epochs - 1) continue;
    kernel.call.rescale(scale);
    scale = 1;
  }
  const fitted = start?.weights ?? new Float32Array(weightCount(shape));
  fitted.set(kernel.view(Float32Array, weights, fitted.length));
  return { ...shape, weights: fitted };
}

function squaredLengths(rows: Rows): Float64Array {
  const lengths = new Float64Array(rowCount(rows));
  const add = (row: number, values: Float32Array, from: number, to: number): void => {
    let sum = 0;
    for (let at = from; at < to; at++) sum += values[at] * values[at];
    lengths[row] += sum;
  };
  const { sparse, dense } = rows;
  for (let row = 0; row < lengths.length; row++) {
    if (sparse) add(row, sparse.values, sparse.starts[row], sparse.starts[row + 1]);
    if (dense) add(row, dense.values, row * dense.columns, (row + 1) * dense.columns);
  }
  return lengths;
}

function shuffle(order: Int32Array, seed: number): void {
  let state = seed;
  for (let last = order.length - 1; last > 0; last--) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const other = Math.floor((state / 2 ** 32) * (last + 1));
    const value = order[last];
    order[last] = order[other];
    order[other] = value;
  }
}
