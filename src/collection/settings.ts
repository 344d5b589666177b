import type { Db } from "./store/dialect.ts";

export async function readSetting<T>(db: Db, name: string): Promise<T | undefined> {
  const row = await db.selectFrom("settings").select("value").where("name", "=", name).executeTakeFirst();
  return row && JSON.parse(row.value);
}

export async function writeSetting(db: Db, name: string, setting: unknown): Promise<void> {
  const value = JSON.stringify(setting);
  await db
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}

/** What an admin may change. */
export interface Preferences {
  /** The precision that `suggested` and audits aim at. */
  readonly precision: number;
  /** False leaves new items unsorted until staff ask. */
  readonly sortOnArrival: boolean;
  /** False trains only when staff ask. */
  readonly learnInBackground: boolean;
  readonly signals: ("words" | "meaning" | "picture")[];
}

const DEFAULTS: Preferences = {
  precision: 0.95,
  sortOnArrival: true,
  learnInBackground: true,
  signals: ["words", "meaning", "picture"],
};

export async function readPreferences(db: Db): Promise<Preferences> {
  return { ...DEFAULTS, ...(await readSetting<Partial<Preferences>>(db, "preferences")) };
}

export async function changePreferences(db: Db, changes: Partial<Preferences>): Promise<void> {
  await writeSetting(db, "preferences", { ...(await readSetting<object>(db, "preferences")), ...changes });
}
