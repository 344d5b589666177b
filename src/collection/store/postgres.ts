import { type RawBuilder, sql } from "kysely";
import { InputError } from "../../catalog/errors.ts";
import type { Cells, Connection, Dialect } from "./dialect.ts";
import { openPostgres } from "./postgres-driver.ts";

const CONNECTIONS = 8;
const CONNECT_MS = 20_000;
// JSON's escapes of a NUL and of half a surrogate pair, which PostgreSQL refuses.
const UNSTORABLE = /(?<!\\)((?:\\\\)*)\\u(?:0000|d[89a-f]..)/g;

const postgres: Dialect = {
  name: "postgres",
  types: { integer: "bigint", bytes: "bytea" },
  generatedKey: (column) => column.primaryKey().generatedByDefaultAsIdentity(),
  async insertRows(db, table, rows, options) {
    if (rows.length === 0) return;
    const columns = sql.join(Object.keys(rows[0]).map((column) => sql.id(column)));
    const conflict = sql.raw(options?.skipExisting ? "on conflict do nothing" : "");
    await sql`insert into ${sql.id(table)} (${columns}) select ${columns} from ${records(table, rows)} ${conflict}`.execute(
      db,
    );
    // As in SQLite, keys that are generated later come after those that were given.
    if ("key" in rows[0]) {
      await sql`select setval(keys, greatest((select max(key) from ${sql.id(table)}), pg_sequence_last_value(keys)))
        from cast(pg_get_serial_sequence(${`"${table}"`}, 'key') as regclass) as keys`.execute(db);
    }
  },
  async updateRows(db, table, rows) {
    if (rows.length === 0) return;
    const columns = Object.keys(rows[0]).filter((column) => column !== "key");
    const changes = sql.join(columns.map((column) => sql`${sql.id(column)} = given.${sql.id(column)}`));
    await sql`update ${sql.id(table)} as stored set ${changes} from ${records(table, rows)} as given
      where stored.key = given.key`.execute(db);
  },
  snapshot: (db, read) =>
    db
      .transaction()
      .setIsolationLevel("repeatable read")
      .setAccessMode("read only")
      .execute(async (tx) => {
        // It holds up no writer, so it may wait for a slow disk as long as it likes.
        await sql`set local idle_in_transaction_session_timeout = 0`.execute(tx);
        return read(tx);
      }),
  async *readTable(db, table) {
    await sql`declare reader no scroll cursor for select * from ${sql.id(table)} order by 1`.execute(db);
    for (;;) {
      const { rows } = await sql<Cells>`fetch 1000 from reader`.execute(db);
      if (rows.length === 0) break;
      yield rows;
    }
    await sql`close reader`.execute(db);
  },
};

/** The rows as one parameter, in the types of the table's columns. */
function records(table: string, rows: readonly Cells[]): RawBuilder<unknown> {
  const binary = Object.keys(rows[0]).filter((column) => rows[0][column] instanceof Uint8Array);
  const hex = (row: Cells): string[][] =>
    binary.map((column) => [column, `\\x${Buffer.from(row[column] as Uint8Array).toString("hex")}`]);
  const json = JSON.stringify(
    binary.length === 0 ? rows : rows.map((row) => ({ ...row, ...Object.fromEntries(hex(row)) })),
  );
  const storable = json.includes("\\u") ? json.replace(UNSTORABLE, "$1\ufffd") : json;
  return sql`json_populate_recordset(null::${sql.id(table)}, ${storable})`;
}

/** The server ends a session that has stood still in a transaction for `stallMs`, which frees the write lock. */
export async function connectPostgres(url: string, stallMs: number, create: boolean): Promise<Connection> {
  if (!/^postgres(ql)?:\/\//.test(url))
    throw new InputError("DATABASE_URL must look like postgres://user:password@host/database. Unset it to use SQLite.");
  const db = openPostgres({
    connectionString: url,
    max: CONNECTIONS,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: stallMs,
    fallback_application_name: "shelfmark",
    idle_in_transaction_session_timeout: stallMs,
    // The first ends a client that freezes while it is sent rows. The others suit short queries by key.
    options: `-c tcp_user_timeout=${stallMs} -c jit=off -c random_page_cost=1.1`,
  });
  try {
    const { rows } = await sql`select where to_regclass('clock') is not null`.execute(db).catch((cause) => {
      const reason = cause.cause?.message || cause.cause?.code || cause.message;
      throw new InputError(`Cannot open the database that DATABASE_URL names: ${reason}.`, undefined, { cause });
    });
    if (!create && rows.length === 0) {
      throw new InputError(
        'The database that DATABASE_URL names holds no collection. Start one with "shelfmark import" or "shelfmark restore", or unset it to use SQLite.',
      );
    }
    return { dialect: postgres, db, scans: db, close: () => db.destroy() };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
