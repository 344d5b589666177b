import { Migrator } from "kysely";
import { InputError } from "../../catalog/errors.ts";
import type { Connection, Db, Dialect } from "./dialect.ts";
import { firstMigration } from "./first-migration.ts";

/** By name, such as `0002-archive`. They run in the order of their names, and a released one never changes. */
export type Migrations = Readonly<Record<string, (db: Db, dialect: Dialect) => Promise<void>>>;

export const MIGRATIONS: Migrations = { "0001-collection": firstMigration };

/** Brings the database to the last of these migrations, in one transaction. */
export async function migrate({ db, dialect }: Connection, migrations: Migrations): Promise<void> {
  const steps = Object.entries(migrations).map(([name, up]) => [name, { up: (tx: Db) => up(tx, dialect) }] as const);
  const migrator = new Migrator({ db, provider: { getMigrations: async () => Object.fromEntries(steps) } });
  const { error } = await migrator.migrateToLatest();
  if (error instanceof Error && error.message.includes("previously executed migration")) {
    throw new InputError("This collection was written by a newer Shelfmark. Upgrade to open it.", undefined, {
      cause: error,
    });
  }
  if (error) throw error;
}
