import type { ColumnDefinitionBuilder, Kysely } from "kysely";
import type { Tables } from "./tables.ts";

export type Db = Kysely<Tables>;
export type Value = string | number | Uint8Array | null;
export type Cells = Readonly<Record<string, Value>>;

/** All that differs between databases. */
export interface Dialect {
  readonly name: "sqlite" | "postgres";
  readonly types: {
    /** 64 bits, read as a number. */
    readonly integer: "integer" | "bigint";
    readonly bytes: "blob" | "bytea";
  };
  /** Makes an integer column a primary key that counts up and is never reused. */
  generatedKey(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder;
  /** Many times faster than a built query. Every row has the columns of the first. */
  insertRows(db: Db, table: string, rows: readonly Cells[], options?: { skipExisting: boolean }): Promise<void>;
  /** Sets the columns of the first row on every row, found by its `key`. */
  updateRows(db: Db, table: string, rows: readonly Cells[]): Promise<void>;
  /** Runs a transaction that does not wait for the disk. The next one that does takes it along. */
  unsynced?<T>(db: Db, write: (tx: Db) => Promise<T>): Promise<T>;
  /** Runs reads that all see one moment, without holding up writers. */
  snapshot<T>(db: Db, read: (db: Db) => Promise<T>): Promise<T>;
  /** All the rows of a table, some at a time. Call it within `snapshot`. */
  readTable(db: Db, table: string): AsyncIterable<readonly Cells[]>;
}

export interface Connection {
  readonly dialect: Dialect;
  readonly db: Db;
  /** For reads that pass over many rows: they never run on the caller's thread. */
  readonly scans: Db;
  close(): Promise<void>;
}
