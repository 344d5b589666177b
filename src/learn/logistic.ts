import type { Pool } from "../io/pool.ts";
import type { Problem } from "./logistic.thread.ts";
import { type Logistic, openKernel, padded, putRows, type Rows } from "./logistic-kernel.ts";

/** Fits several regressions on the same rows. Each runs whole on one thread, so the thread count changes nothing. */
export async function fitLogistic(pool: Pool, rows: Rows, problems: readonly Problem[]): Promise<Logistic[]> {
  const { fitEach } = pool.module<typeof import("./logistic.thread.ts")>("logistic");
  const share = Math.ceil(problems.length / pool.threads);
  const tasks: Promise<Logistic[]>[] = [];
  for (let at = 0; at < problems.length; at += share) {
    tasks.push(fitEach({ rows, problems: problems.slice(at, at + share) }));
  }
  return (await Promise.all(tasks)).flat();
}

/** The class probabilities of a row under one of the models. They are overwritten by the next call. */
export type Probabilities = (row: number, model?: number) => Float32Array;

/** Lends `read` the probabilities of these rows, so that no matrix of rows by classes is ever held. */
export type Predictor = <T>(rows: Rows, read: (probabilities: Probabilities) => T) => T;

/** The models must take the same columns. */
export function openPredictor(models: readonly Logistic[]): Predictor {
  const kernel = openKernel();
  const addresses = models.map((model) => kernel.put(model.weights));
  const scratch = kernel.reserve(4 * padded(Math.max(0, ...models.map((model) => model.classes))));
  return (rows, read) =>
    kernel.scoped(() => {
      putRows(kernel, rows);
      const answers = models.map((model) => kernel.view(Float32Array, scratch, model.classes));
      return read((row, model = 0) => {
        const { classes, terms, width } = models[model];
        kernel.call.setModel(addresses[model], classes, terms, width, scratch);
        kernel.call.predict(row);
        return answers[model];
      });
    });
}
