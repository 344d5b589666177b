import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import type { Db } from "../store/dialect.ts";
import type { Queue, WorkOptions } from "./queue.ts";

const POLL_MS = 100;
const LEASE_MS = 60_000;

/** The queue of one machine: workers claim rows of `batches` themselves. */
export class EmbeddedQueue implements Queue {
  readonly #db: Db;
  readonly #worker = `${process.pid} ${randomUUID()}`;
  readonly #events = new EventEmitter();

  constructor(db: Db) {
    this.#db = db;
  }

  async add(): Promise<void> {
    this.#events.emit("added");
  }

  async work(run: (batchKey: number) => Promise<void>, { concurrency, signal }: WorkOptions): Promise<void> {
    this.#events.setMaxListeners(concurrency + 1);
    signal.addEventListener("abort", () => this.add(), { once: true });
    const heartbeat = setInterval(() => this.#renew().catch(() => {}), LEASE_MS / 4);
    const lane = async (): Promise<void> => {
      while (!signal.aborted) {
        const key = await this.#claim();
        if (key === undefined) await this.#rest();
        else await run(key).catch(() => this.#release(key));
      }
    };
    try {
      await Promise.all(Array.from({ length: concurrency }, lane));
    } finally {
      clearInterval(heartbeat);
    }
  }

  async close(): Promise<void> {}

  async #claim(): Promise<number | undefined> {
    const batches = this.#db.selectFrom("batches").select(["key", "claimedBy", "claimedUntil"]);
    // The newest job goes first, so that an export does not wait behind a million items being sorted.
    const waiting = await batches.orderBy("jobKey", "desc").orderBy("key").limit(64).execute();
    for (const { key, claimedBy, claimedUntil } of waiting) {
      if (claimedBy && (claimedBy === this.#worker || (isAlive(claimedBy) && Date.now() < (claimedUntil ?? 0))))
        continue;
      const { numUpdatedRows } = await this.#db
        .updateTable("batches")
        .set({ claimedBy: this.#worker, claimedUntil: Date.now() + LEASE_MS })
        .where("key", "=", key)
        .where("claimedBy", claimedBy ? "=" : "is", claimedBy)
        .executeTakeFirstOrThrow();
      if (numUpdatedRows > 0) return key;
    }
    return undefined;
  }

  async #renew(): Promise<void> {
    const claimedUntil = Date.now() + LEASE_MS;
    await this.#db.updateTable("batches").set({ claimedUntil }).where("claimedBy", "=", this.#worker).execute();
  }

  async #release(key: number): Promise<void> {
    await this.#rest();
    await this.#db.updateTable("batches").set({ claimedBy: null }).where("key", "=", key).execute();
  }

  async #rest(): Promise<void> {
    const timer = setTimeout(() => this.#events.emit("added"), POLL_MS);
    await once(this.#events, "added");
    clearTimeout(timer);
  }
}

/** Spares a restarted server the wait for the leases of the process that crashed. */
function isAlive(worker: string): boolean {
  try {
    return process.kill(Number.parseInt(worker, 10), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
