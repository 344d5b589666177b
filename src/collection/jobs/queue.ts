export interface WorkOptions {
  /** How many batches run at once. */
  readonly concurrency: number;
  /** Stops taking batches. Those under way are finished. */
  readonly signal: AbortSignal;
  /** Hears of faults that the queue goes on after. */
  readonly onTrouble?: (error: Error) => void;
}

/**
 * Hands rows of `batches` to workers, each at least once. The table says what is still to do,
 * so a queue carries only keys, and may deliver one twice or after its row is gone.
 */
export interface Queue {
  /** Called after the transaction that made these rows has committed. */
  add(batchKeys: readonly number[]): Promise<void>;
  /** Resolves once the signal has aborted and no batch is running. A batch whose `run` rejects is delivered again. */
  work(run: (batchKey: number) => Promise<void>, options: WorkOptions): Promise<void>;
  close(): Promise<void>;
}
