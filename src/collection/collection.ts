import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "../catalog/errors.ts";
import type { Extension } from "./extension.ts";
import { EmbeddedQueue } from "./jobs/embedded-queue.ts";
import type { Queue } from "./jobs/queue.ts";
import type { Connection, Db, Dialect } from "./store/dialect.ts";
import { MIGRATIONS, type Migrations, migrate } from "./store/migrate.ts";

const DEFAULT_DATA = "shelfmark-data";

export interface CollectionOptions {
  /** The folder of the database, models and uploads. */
  readonly data?: string;
  /** A PostgreSQL database to use in place of SQLite. Defaults to `DATABASE_URL`; empty means SQLite. */
  readonly databaseUrl?: string;
  /** False refuses a folder or database that holds no collection yet. */
  readonly create?: boolean;
}

/** A write transaction. */
export interface Write {
  readonly collection: Collection;
  readonly tx: Db;
  /** Higher than that of every earlier commit. Set it on each item that changes. */
  readonly revision: number;
  readonly now: number;
  /** The batches that go to the queue after the commit. */
  readonly queued: number[];
}

/** An open store. Any number of threads and processes may each have one on the same data. */
export class Collection {
  readonly folder: string;
  readonly db: Db;
  /** For reads that pass over many rows, which must not hold up a server's other requests. */
  readonly scans: Db;
  readonly dialect: Dialect;
  readonly queue: Queue;
  readonly extensions: readonly Extension[];
  readonly #connection: Connection;
  #lastWrite: Promise<unknown> = Promise.resolve();

  constructor(folder: string, connection: Connection, queue: Queue, extensions: readonly Extension[]) {
    this.folder = folder;
    this.db = connection.db;
    this.scans = connection.scans;
    this.dialect = connection.dialect;
    this.queue = queue;
    this.extensions = extensions;
    this.#connection = connection;
  }

  /** Connects, and brings the schema up to date. */
  static async open(options: CollectionOptions, extensions: readonly Extension[] = []): Promise<Collection> {
    const collection = await Collection.connect(options, extensions);
    try {
      await collection.migrate();
      return collection;
    } catch (error) {
      await collection.close();
      throw error;
    }
  }

  static async connect(
    { data = DEFAULT_DATA, databaseUrl = process.env.DATABASE_URL, create = true }: CollectionOptions,
    extensions: readonly Extension[],
  ): Promise<Collection> {
    const folder = resolve(data);
    if (databaseUrl) {
      const [{ connectPostgres }, { BullQueue }] = await Promise.all([
        import("./store/postgres.ts"),
        import("./jobs/bull-queue.ts"),
      ]);
      const lockMs = lockSeconds() * 1000;
      await mkdir(folder, { recursive: true, mode: 0o700 });
      // The write lock is freed first, so that the worker that takes over a frozen one's batch can store it.
      const connection = await connectPostgres(databaseUrl, lockMs / 2, create);
      return new Collection(folder, connection, new BullQueue(connection.db, databaseUrl, lockMs), extensions);
    }
    const file = join(folder, "collection.sqlite");
    if (!create && !existsSync(file)) {
      throw new InputError(
        'there is no collection here. Start one with "shelfmark import", or name its folder with --data.',
        { file: data },
      );
    }
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const { connectSqlite } = await import("./store/sqlite.ts");
    const connection = connectSqlite(file);
    return new Collection(folder, connection, new EmbeddedQueue(connection.db), extensions);
  }

  get migrations(): Migrations {
    return Object.assign({}, MIGRATIONS, ...this.extensions.map(({ migrations }) => migrations));
  }

  migrate(migrations: Migrations = this.migrations): Promise<void> {
    return migrate(this.#connection, migrations);
  }

  /**
   * Runs a transaction that no other `write` overlaps, on any machine: the clock's row is its lock.
   * Everyone waits for it, so compute first and keep it short. It must not start another.
   */
  write<T>(work: (write: Write) => Promise<T>): Promise<T> {
    return this.#transact(work, (run) => this.db.transaction().execute(run));
  }

  /** A `write` for work that a job would do again: it may not be on disk until the next `write` is. */
  writeUnsynced<T>(work: (write: Write) => Promise<T>): Promise<T> {
    const { unsynced } = this.dialect;
    return unsynced ? this.#transact(work, (run) => unsynced(this.db, run)) : this.write(work);
  }

  async #transact<T>(
    work: (write: Write) => Promise<T>,
    transaction: (run: (tx: Db) => Promise<T>) => Promise<T>,
  ): Promise<T> {
    const queued: number[] = [];
    const written = this.#lastWrite.then(() =>
      transaction(async (tx) => {
        const { revision } = await tx
          .updateTable("clock")
          .set((clock) => ({ revision: clock("revision", "+", 1) }))
          .returning("revision")
          .executeTakeFirstOrThrow();
        return work({ collection: this, tx, revision, now: Date.now(), queued });
      }),
    );
    this.#lastWrite = written.catch(() => {});
    const result = await written;
    if (queued.length > 0) await this.queue.add(queued);
    return result;
  }

  /** Everything with this revision or a lower one has been committed. */
  async revision(): Promise<number> {
    return (await this.db.selectFrom("clock").select("revision").executeTakeFirstOrThrow()).revision;
  }

  /** A path in the data folder. */
  path(...parts: string[]): string {
    return resolve(this.folder, ...parts);
  }

  async close(): Promise<void> {
    await this.#lastWrite;
    await this.queue.close();
    await this.#connection.close();
  }
}

function lockSeconds(): number {
  const text = process.env.SHELFMARK_LOCK_SECONDS || "30";
  if (!/^[1-9]\d{0,4}$/.test(text))
    throw new InputError("SHELFMARK_LOCK_SECONDS takes a whole number of seconds, such as 30.");
  return Number(text);
}
