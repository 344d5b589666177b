import { type CreateTableBuilder, sql } from "kysely";
import type { Db, Dialect } from "./dialect.ts";

type ColumnType = "text" | "integer" | "real" | "bytes";

/** A type, with `?` when it may be null. `key` is a generated primary key, `counter` an integer that starts at 0. */
export type Column = "key" | "counter" | ColumnType | `${ColumnType}?`;

/** Starts a table in the dialect's types. Add its constraints, then `execute()`. */
export function createTable(
  db: Db,
  dialect: Dialect,
  table: string,
  columns: Readonly<Record<string, Column>>,
): CreateTableBuilder<string, string> {
  const types = { text: "text", real: "double precision", ...dialect.types } as const;
  let builder: CreateTableBuilder<string, string> = db.schema.createTable(table);
  for (const [name, column] of Object.entries(columns)) {
    if (column === "key") builder = builder.addColumn(name, types.integer, dialect.generatedKey);
    else if (column === "counter") builder = builder.addColumn(name, types.integer, (it) => it.notNull().defaultTo(0));
    else {
      const type = types[column.replace("?", "") as ColumnType];
      builder = builder.addColumn(name, type, (it) => (column.endsWith("?") ? it : it.notNull()));
    }
  }
  return builder;
}

/** With `present`, only rows that have a value in that column are indexed. */
export async function createIndex(
  db: Db,
  table: string,
  columns: readonly string[],
  { unique = false, present }: { unique?: boolean; present?: string } = {},
): Promise<void> {
  let index = db.schema
    .createIndex(`${table}_${columns.join("_")}`)
    .on(table)
    .columns([...columns]);
  if (unique) index = index.unique();
  if (present) index = index.where(sql.ref(present), "is not", null);
  await index.execute();
}
