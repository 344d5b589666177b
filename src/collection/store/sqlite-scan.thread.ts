import { DatabaseSync } from "@photostructure/sqlite";

export function scan({
  file,
  sql,
  parameters,
}: {
  file: string;
  sql: string;
  parameters: readonly unknown[];
}): unknown[] {
  const database = new DatabaseSync(file, { readOnly: true, timeout: 10_000 });
  try {
    return database.prepare(sql).all(...parameters);
  } finally {
    database.close();
  }
}
