import type { Context } from "../../methods/method.ts";
import type { Collection } from "../collection.ts";

export interface JobContext<Input = unknown> extends Context {
  readonly collection: Collection;
  readonly jobKey: number;
  readonly input: Input;
}

/** Work that any worker may take. It names items and holds none of their text. */
export interface Batch {
  readonly itemKeys: readonly number[];
}

/**
 * A job starts, runs its batches on any number of workers, and finishes when they are all done.
 * Each of the three may run twice, even at once, and must then leave the store as one run does.
 * `runtime.progress` is shown to staff; `runtime.signal` aborts on cancel.
 */
export interface JobKind<Input = unknown> {
  /** What its progress is called while its batches run. */
  readonly step: string;
  /** Keeps the count of its batches' items as its progress, whatever `finish` reports. */
  readonly finishesQuietly?: true;
  /** Returns the batches. A job with none may do all its work here or in `finish`. */
  start?(context: JobContext<Input>): Promise<readonly Batch[]>;
  /** When it throws, its items are tried one by one, and those that still fail are shown to staff. */
  batch?(batch: Batch, context: JobContext<Input>): Promise<void>;
  /** Returns the job's result, as plain data. Staff see the sentences in its `summary`. */
  finish?(context: JobContext<Input>): Promise<unknown>;
}
