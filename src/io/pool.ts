import { availableParallelism } from "node:os";
import { pathToFileURL } from "node:url";
import { Piscina } from "piscina";
import { InputError } from "../catalog/errors.ts";
import { packageFile } from "./package-file.ts";

/** The exports of a `NAME.thread.ts` file, as the main thread calls them. */
export type Threaded<Module> = {
  readonly [Name in keyof Module]: Module[Name] extends (task: infer Task) => infer Reply
    ? (task: Task, transfer?: ArrayBuffer[]) => Promise<Awaited<Reply>>
    : never;
};

/** The worker threads that all heavy work shares. They start on first use. */
export class Pool {
  readonly threads: number;
  #piscina: Piscina | undefined;

  constructor(threads: number = availableParallelism()) {
    if (!(Number.isInteger(threads) && threads > 0)) {
      throw new InputError(`The number of threads is ${threads}. Give a whole number from 1 up.`);
    }
    this.threads = threads;
  }

  /** `pool.module<typeof import("./x.thread.ts")>("x")`. Each export takes one argument that can be cloned. */
  module<Module>(name: string): Threaded<Module> {
    const filename = pathToFileURL(packageFile(`dist/threads/${name}.js`)).href;
    return new Proxy({} as Threaded<Module>, {
      get: (_, exported: string) => (task: unknown, transferList?: ArrayBuffer[]) =>
        this.start().run(task, { filename, name: exported, transferList }),
    });
  }

  /** Starts the threads, so that they boot while the caller does something else. */
  start(): Piscina {
    // ONNX Runtime reads this from the real environment, which only the main thread can set.
    process.env.ORT_DISABLE_TELEMETRY = "1";
    this.#piscina ??= new Piscina({ minThreads: this.threads, maxThreads: this.threads, recordTiming: false });
    return this.#piscina;
  }

  /** Drops waiting work and lets running work end: stopping a thread during inference aborts the process. */
  async close(): Promise<void> {
    const piscina = this.#piscina;
    this.#piscina = undefined;
    await piscina?.close({ force: true });
  }
}
