import { once } from "node:events";
import type { Queue as Bull, JobsOptions } from "bullmq";
import { chunks } from "../items.ts";
import type { Db } from "../store/dialect.ts";
import type { Queue, WorkOptions } from "./queue.ts";

const NAME = "batches";
const SWEEP = "sweep";
const KEYS_A_CALL = 1000;
const RETRY_MS = 1000;
const QUIET_MS = 30_000;
const LAST_PRIORITY = 2 ** 21 - 1;
// BullMQ never gives a batch up: `runBatch` does, once it has found the item at fault.
const ALWAYS = 2 ** 30;
const JOB: JobsOptions = {
  attempts: ALWAYS,
  backoff: { type: "fixed", delay: RETRY_MS },
  stackTraceLimit: 1,
  removeOnComplete: true,
  removeOnFail: true,
};

/** The queue of many machines: BullMQ, in the schema `bullmq` of the store's own database. */
export class BullQueue implements Queue {
  readonly #db: Db;
  readonly #connection: { connectionString: string; migrate: true; max: number; keepAlive: true };
  readonly #lockMs: number;
  #queue: Promise<Bull> | undefined;

  /** A batch goes to another worker when its own has been silent for `lockMs`. */
  constructor(db: Db, url: string, lockMs: number) {
    this.#db = db;
    this.#connection = { connectionString: url, migrate: true, max: 2, keepAlive: true };
    this.#lockMs = lockMs;
  }

  /** The rows are committed, so a failure here must not fail the write: the next sweep queues them. */
  async add(batchKeys: readonly number[]): Promise<void> {
    await this.#send(batchKeys).catch(() => {});
  }

  async work(run: (batchKey: number) => Promise<void>, { concurrency, signal, onTrouble }: WorkOptions): Promise<void> {
    const { Worker, createPostgresBackend } = await import("bullmq");
    const queue = await this.#open();
    await queue.upsertJobScheduler(
      SWEEP,
      { every: this.#lockMs / 2 },
      { name: SWEEP, opts: { removeOnComplete: true, removeOnFail: true } },
    );
    await this.#sweep();
    const worker = new Worker(
      NAME,
      ({ name, data }) => (name === SWEEP ? this.#sweep() : run(data)),
      {
        connection: this.#connection,
        concurrency,
        lockDuration: this.#lockMs,
        stalledInterval: this.#lockMs / 4,
        maxStalledCount: ALWAYS,
        runRetryDelay: RETRY_MS,
      },
      createPostgresBackend,
    );
    // An outage fails every call, many times a second.
    let quietUntil = 0;
    const tell = (error: Error): void => {
      if (signal.aborted || Date.now() < quietUntil) return;
      quietUntil = Date.now() + QUIET_MS;
      onTrouble?.(error);
    };
    worker.on("error", tell).on("failed", (_, error) => tell(error));
    try {
      await worker.waitUntilReady();
      if (!signal.aborted) await once(signal, "abort");
    } finally {
      await worker.close();
    }
  }

  async close(): Promise<void> {
    await (await this.#queue?.catch(() => undefined))?.close();
  }

  /** A key that is in the queue already is left alone. As in the embedded queue, the newest job goes first. */
  async #send(batchKeys: readonly number[]): Promise<void> {
    const queue = await this.#open();
    const priority = LAST_PRIORITY - (batchKeys[0] % LAST_PRIORITY);
    for (const keys of chunks(batchKeys, KEYS_A_CALL))
      await queue.addBulk(
        keys.map((key) => ({ name: NAME, data: key, opts: { ...JOB, jobId: `batch-${key}`, priority } })),
      );
  }

  /** Queues the batches of a process that died between its commit and `add`. Left behind, they become the oldest. */
  async #sweep(): Promise<void> {
    const oldest = await this.#db.selectFrom("batches").select("key").orderBy("key").limit(KEYS_A_CALL).execute();
    await this.#send(oldest.map(({ key }) => key));
  }

  #open(): Promise<Bull> {
    this.#queue ??= import("bullmq").then(async ({ Queue, createPostgresBackend }) => {
      const queue = new Queue(NAME, { connection: this.#connection }, createPostgresBackend).on("error", () => {});
      try {
        await queue.waitUntilReady();
        return queue as unknown as Bull;
      } catch (error) {
        // BullMQ remembers a failed first connection for good.
        this.#queue = undefined;
        await queue.close().catch(() => {});
        throw error;
      }
    });
    return this.#queue;
  }
}
