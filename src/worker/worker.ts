import { withCollection } from "../archive/open.ts";
import type { CollectionOptions } from "../collection/collection.ts";
import { CONCURRENCY, work } from "../collection/jobs/work.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";

export interface WorkerOptions extends CollectionOptions, RuntimeOptions {
  /** How many batches run at once. Defaults to 3. */
  readonly concurrency?: number;
  /** Called once the collection is open. */
  readonly onReady?: () => void;
}

/** Runs a collection's jobs until the signal aborts, and then finishes the batches that it has begun. */
export function runWorker(options: WorkerOptions = {}): Promise<void> {
  const { concurrency = CONCURRENCY, signal = new AbortController().signal } = options;
  return withCollection(options, (collection) =>
    withRuntime(options, (runtime) => {
      options.onReady?.();
      return work(collection, runtime, { concurrency, signal });
    }),
  );
}
