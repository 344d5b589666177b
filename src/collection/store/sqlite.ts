import { DatabaseSync, type DatabaseSyncInstance } from "@photostructure/sqlite";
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
import type { Cells, Connection, Db, Dialect } from "./dialect.ts";
import { type RepeatedQuery, SqliteDriver, whenUnlocked } from "./sqlite-driver.ts";

const PRAGMAS = `pragma page_size = 8192; pragma journal_mode = wal; pragma synchronous = full;
  pragma cache_size = -65536; pragma journal_size_limit = 67108864; pragma wal_autocheckpoint = 4000`;

const sqlite: Dialect = {
  name: "sqlite",
  types: { integer: "integer", bytes: "blob" },
  generatedKey: (column) => column.primaryKey().autoIncrement(),
  async insertRows(db, table, rows, options) {
    const columns = Object.keys(rows[0] ?? {});
    const names = columns.map((column) => `"${column}"`);
    const conflict = options?.skipExisting ? "on conflict do nothing" : "";
    await repeat(db, `insert into "${table}" (${names}) values (${names.map(() => "?")}) ${conflict}`, columns, rows);
  },
  async updateRows(db, table, rows) {
    const columns = Object.keys(rows[0] ?? {}).filter((column) => column !== "key");
    const changes = columns.map((column) => `"${column}" = ?`);
    await repeat(db, `update "${table}" set ${changes} where "key" = ?`, [...columns, "key"], rows);
  },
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

/** `prepare` sees each connection once, to load extensions or define functions. */
export function connectSqlite(file: string, prepare: (database: DatabaseSyncInstance) => void): Connection {
  const db = kysely(
    new SqliteDriver(async () => {
      const database = new DatabaseSync(file, { allowExtension: true });
      await whenUnlocked(() => database.exec(PRAGMAS));
      prepare(database);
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

async function repeat(db: Db, sql: string, columns: readonly string[], rows: readonly Cells[]): Promise<void> {
  if (rows.length === 0) return;
  const parameters = rows.map((row) => columns.map((column) => row[column]));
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
