import { DatabaseSync } from "@photostructure/sqlite";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  DummyDriver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from "kysely";
import { Pool } from "../../io/pool.ts";
import type { Cells, Connection, Db, Dialect, Value } from "./dialect.ts";
import { type RepeatedQuery, SqliteDriver, whenUnlocked } from "./sqlite-driver.ts";

const PRAGMAS = `pragma page_size = 8192; pragma journal_mode = wal; pragma synchronous = full;
  pragma cache_size = -65536; pragma journal_size_limit = 67108864; pragma wal_autocheckpoint = 4000`;

const ROWS_A_STATEMENT = 32;

const sqlite: Dialect = {
  name: "sqlite",
  types: { integer: "integer", bytes: "blob" },
  generatedKey: (column) => column.primaryKey().autoIncrement(),
  async insertRows(db, table, rows, options) {
    const columns = Object.keys(rows[0] ?? {});
    // Passing a value costs more than storing it, so one that all rows share is passed once for each statement.
    const shared = columns.slice(1).filter((column) => rows.every((row) => row[column] === rows[0][column]));
    const own = columns.filter((column) => !shared.includes(column));
    const names = [...shared, ...own].map((column) => `"${column}"`);
    const conflict = options?.skipExisting ? "on conflict do nothing" : "";
    const whole = rows.length - (rows.length % ROWS_A_STATEMENT);
    for (const [size, part] of [
      [ROWS_A_STATEMENT, rows.slice(0, whole)],
      [1, rows.slice(whole)],
    ] as const) {
      if (part.length === 0) continue;
      const parameters: Value[][] = [];
      for (let at = 0; at < part.length; at++) {
        if (at % size === 0) parameters.push(shared.map((column) => rows[0][column]));
        for (const column of own) parameters[parameters.length - 1].push(part[at][column]);
      }
      // Numbered parameters would spare the "select", but the driver takes quadratic time to bind them.
      const tuples = Array(size).fill(`(${own.map(() => "?")})`);
      const values = `select ${"?, ".repeat(shared.length)}* from (values ${tuples}) where true`;
      // "or fail" spares each statement a journal of its own; a failure rolls the whole transaction back anyway.
      await repeat(db, `insert or fail into "${table}" (${names}) ${values} ${conflict}`, parameters);
    }
  },
  async updateRows(db, table, rows) {
    const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== "key");
    const changes = columns.map((column) => `"${column}" = ?`);
    await repeat(
      db,
      `update "${table}" set ${changes} where "key" = ?`,
      rows.map((row) => [...columns.map((column) => row[column]), row.key]),
    );
  },
  unsynced: (db, write) =>
    db.connection().execute(async (one) => {
      await one.executeQuery(CompiledQuery.raw("pragma synchronous = normal"));
      try {
        return await one.transaction().execute(write);
      } finally {
        await one.executeQuery(CompiledQuery.raw("pragma synchronous = full"));
      }
    }),
  snapshot: (db, read) => db.transaction().setAccessMode("read only").execute(read),
  async *readTable(db, table) {
    for (let after = 0; ; ) {
      const query = `select rowid as "_rowid", * from "${table}" where rowid > ? order by rowid limit 1000`;
      const { rows } = await db.executeQuery<Cells>(CompiledQuery.raw(query, [after]));
      if (rows.length === 0) return;
      after = rows[rows.length - 1]._rowid as number;
      yield rows.map(({ _rowid, ...row }) => row);
    }
  },
};

export function connectSqlite(file: string): Connection {
  const db = kysely(
    new SqliteDriver(async () => {
      const database = new DatabaseSync(file);
      await whenUnlocked(() => database.exec(PRAGMAS));
      return database;
    }),
  );
  const pool = new Pool(1);
  return {
    dialect: sqlite,
    db,
    scans: kysely(new ScanDriver(file, pool)),
    async close() {
      await pool.close();
      await db.destroy();
    },
  };
}

async function repeat(db: Db, sql: string, parameters: readonly Value[][]): Promise<void> {
  if (parameters.length === 0) return;
  const query: RepeatedQuery = { ...CompiledQuery.raw(sql), parameters, repeated: true };
  await db.executeQuery(query);
}

class ScanDriver extends DummyDriver {
  readonly #connection: DatabaseConnection;

  constructor(file: string, pool: Pool) {
    super();
    const thread = pool.module<typeof import("./sqlite-scan.thread.ts")>("sqlite-scan");
    const executeQuery = async <R>({ sql, parameters }: CompiledQuery): Promise<QueryResult<R>> => ({
      rows: (await thread.scan({ file, sql, parameters })) as R[],
    });
    this.#connection = {
      executeQuery,
      async *streamQuery<R>(query: CompiledQuery) {
        yield await executeQuery<R>(query);
      },
    };
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this.#connection;
  }
}

/** Kysely's adapter migrates outside a transaction, where a crash would leave half a schema. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

function kysely(driver: Driver): Db {
  return new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new TransactionalAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}
