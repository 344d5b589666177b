import type { Pool } from "../io/pool.ts";
import type { Problem } from "./logistic.thread.ts";
import { type Logistic, type LogisticKernel, padded, putRows, type Rows } from "./logistic-kernel.ts";

/**
 * Fits several regressions on the same rows. Each runs whole on one thread, so the thread count changes nothing.
 * A problem's `start` is used up: its weights may be tens of megabytes, so they move to the thread and are not copied.
 */
export async function fitLogistic(pool: Pool, rows: Rows, problems: readonly Problem[]): Promise<Logistic[]> {
  const { fitAndMove } = pool.module<typeof import("./logistic.thread.ts")>("logistic");
  const share = Math.ceil(problems.length / pool.threads);
  const tasks: Promise<Logistic[]>[] = [];
  for (let at = 0; at < problems.length; at += share) {
    const some = problems.slice(at, at + share);
    const starts = some.flatMap(({ start }) => (start ? [start.weights.buffer as ArrayBuffer] : []));
    tasks.push(fitAndMove({ rows, problems: some }, starts));
  }
  return (await Promise.all(tasks)).flat();
}

/** The class probabilities of a row under one of the models. They are overwritten by the next call. */
export type Probabilities = (row: number, model?: number) => Float32Array;

/** Lends `read` the probabilities of these rows, so that no matrix of rows by classes is ever held. */
export type Predictor = <T>(rows: Rows, read: (probabilities: Probabilities) => T) => T;

/** The models must take the same columns. They stay in the kernel until the scope that is open in it ends. */
export function openPredictor(models: readonly Logistic[], kernel: LogisticKernel): Predictor {
  const addresses = models.map((model) => kernel.put(model.weights));
  const scratch = kernel.reserve(4 * padded(Math.max(0, ...models.map((model) => model.classes))));
  return (rows, read) =>
    kernel.scoped(() => {
      const stored = putRows(kernel, rows);
      return read((row, model = 0) => {
        const { classes, terms, width } = models[model];
        kernel.call.setModel(addresses[model], classes, terms, width, scratch);
        kernel.call.setRows(...stored);
        kernel.call.predict(row);
        return kernel.view(Float32Array, scratch, classes);
      });
    });
}
