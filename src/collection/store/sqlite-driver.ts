import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseSyncInstance, StatementSyncInstance } from "@photostructure/sqlite";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
  type TransactionSettings,
} from "kysely";
import { LRUCache } from "lru-cache";

const SQLITE_BUSY = 5;
const LOCK_WAIT_MS = 120_000;
const IDLE_CONNECTIONS = 4;

/** A statement that runs once for each list of parameters. */
export interface RepeatedQuery extends CompiledQuery {
  readonly repeated?: true;
}

/** Waits for another writer on a timer. SQLite's own busy timeout would stop the whole thread, and every request. */
export async function whenUnlocked<T>(attempt: () => T): Promise<T> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (((error as { errcode?: number }).errcode ?? 0) % 256 !== SQLITE_BUSY || Date.now() > deadline) throw error;
      await sleep(1);
    }
  }
}

class SqliteConnection implements DatabaseConnection {
  readonly database: DatabaseSyncInstance;
  readonly #statements = new LRUCache<string, { statement: StatementSyncInstance; reader: boolean }>({ max: 300 });

  constructor(database: DatabaseSyncInstance) {
    this.database = database;
  }

  executeQuery<R>({ sql, parameters, repeated }: RepeatedQuery): Promise<QueryResult<R>> {
    return whenUnlocked(() => {
      const { statement, reader } = this.#prepare(sql);
      if (repeated) {
        for (const values of parameters as unknown[][]) statement.run(...values);
        return { rows: [] };
      }
      if (reader) return { rows: statement.all(...parameters) };
      const { changes, lastInsertRowid } = statement.run(...parameters);
      return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
    });
  }

  async *streamQuery<R>({ sql, parameters }: CompiledQuery): AsyncIterableIterator<QueryResult<R>> {
    for (const row of this.database.prepare(sql).iterate(...parameters)) yield { rows: [row] };
  }

  #prepare(sql: string): { statement: StatementSyncInstance; reader: boolean } {
    let prepared = this.#statements.get(sql);
    if (!prepared) {
      const statement = this.database.prepare(sql);
      prepared = { statement, reader: statement.columns().length > 0 };
      // A pragma may take effect when it is prepared, and not when it runs.
      if (!sql.startsWith("pragma")) this.#statements.set(sql, prepared);
    }
    return prepared;
  }
}

/** A connection for each caller, so that reads go on while a transaction waits for the write lock. */
export class SqliteDriver implements Driver {
  readonly #open: () => Promise<DatabaseSyncInstance>;
  readonly #idle: SqliteConnection[] = [];

  constructor(open: () => Promise<DatabaseSyncInstance>) {
    this.#open = open;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<SqliteConnection> {
    return this.#idle.pop() ?? new SqliteConnection(await this.#open());
  }

  async releaseConnection(connection: SqliteConnection): Promise<void> {
    if (this.#idle.length < IDLE_CONNECTIONS) this.#idle.push(connection);
    else connection.database.close();
  }

  async beginTransaction(connection: SqliteConnection, { accessMode }: TransactionSettings): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(accessMode === "read only" ? "begin" : "begin immediate"));
  }

  async commitTransaction(connection: SqliteConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("commit"));
  }

  async rollbackTransaction({ database }: SqliteConnection): Promise<void> {
    // A full disk has already rolled it back, and a second error would hide that one.
    if (database.isTransaction) database.exec("rollback");
  }

  async destroy(): Promise<void> {
    for (const { database } of this.#idle.splice(0)) database.close();
  }
}
