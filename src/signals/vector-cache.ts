import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";

const MAX_CACHE_BYTES = 2e9;

const SCHEMA = `
  pragma busy_timeout = 2000; pragma page_size = 16384; pragma journal_mode = wal; pragma synchronous = normal;
  create table if not exists vectors (id integer primary key, key text not null unique, vector blob not null)`;
const USED_BYTES = `
  select (page_count - freelist_count) * page_size as bytes from pragma_page_count, pragma_freelist_count, pragma_page_size`;
const DROP_OLDEST = `
  delete from vectors where id <= ((select min(id) from vectors) * 9 + (select max(id) from vectors)) / 10`;

/**
 * Vectors on disk, shared by all processes. Past its size, the oldest go. It only saves time, so when it is
 * read-only, full or locked it answers nothing and stores nothing, and a damaged file is removed.
 */
export class VectorCache {
  readonly #file: string;
  readonly #maxBytes: number;
  #open: { database: DatabaseSyncInstance; select: StatementSyncInstance; insert: StatementSyncInstance } | undefined;

  constructor(file: string, maxBytes: number = MAX_CACHE_BYTES) {
    this.#file = file;
    this.#maxBytes = maxBytes;
    this.#attempt(() => {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      const database = new DatabaseSync(file);
      database.exec(SCHEMA);
      const select = database.prepare("select vector from vectors where key = ?");
      const insert = database.prepare("insert or ignore into vectors (key, vector) values (?, ?)");
      this.#open = { database, select, insert };
    });
  }

  get(key: string): Float32Array | undefined {
    const found = this.#attempt(() => this.#open?.select.get(key) as { vector: Uint8Array } | undefined);
    return found && new Float32Array(new Uint8Array(found.vector).buffer);
  }

  set(entries: readonly (readonly [key: string, vector: Float32Array])[]): void {
    if (!this.#open || entries.length === 0) return;
    const { database, insert } = this.#open;
    this.#attempt(() => {
      database.exec("begin immediate");
      try {
        for (const [key, { buffer, byteOffset, byteLength }] of entries) {
          insert.run(key, new Uint8Array(buffer, byteOffset, byteLength));
        }
        if (database.prepare(USED_BYTES).get().bytes > this.#maxBytes) database.exec(DROP_OLDEST);
        database.exec("commit");
      } finally {
        if (database.isTransaction) database.exec("rollback");
      }
    });
  }

  #attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!/malformed|not a database/.test((error as Error).message)) return undefined;
      this.#open = undefined;
      this.#attempt(() => {
        for (const suffix of ["", "-wal", "-shm"]) rmSync(this.#file + suffix, { force: true });
      });
      return undefined;
    }
  }
}

const opened = new Map<string, VectorCache>();

/** One connection serves the whole process. */
export function sharedVectorCache(file: string): VectorCache {
  const cache = opened.get(file) ?? new VectorCache(file);
  opened.set(file, cache);
  return cache;
}
