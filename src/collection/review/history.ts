import { basename } from "node:path";
import type { Db } from "../store/dialect.ts";
import type { ItemRow, Row } from "../store/tables.ts";
import type { Standing } from "./standing.ts";

export type HistoryEntry = Pick<
  Row<"history">,
  "key" | "categoryKey" | "status" | "origin" | "author" | "outcome" | "at"
>;

/**
 * Who or what gave an item each category, newest first. A million guesses do not each get a row: the item names its
 * model, certificate or file, and whatever replaces that keeps a copy. Those entries have keys from 2^50 up.
 */
export async function readHistory(db: Db, item: ItemRow): Promise<HistoryEntry[]> {
  const rows = await db.selectFrom("history").selectAll().where("itemKey", "=", item.key).orderBy("key").execute();
  const entries: HistoryEntry[] = [];
  const addImplied = async ({ origin, status, categoryKey, modelKey, auditKey }: Standing): Promise<void> => {
    const last = entries.findLast(({ outcome }) => outcome === "applied");
    if (!origin || (last?.origin === origin && last.categoryKey === categoryKey)) return;
    const entry = { key: 2 ** 50 + entries.length, categoryKey, status, origin, outcome: "applied" } as const;
    if (origin === "import") {
      const { file } = await db
        .selectFrom("imports")
        .select("file")
        .where("key", "=", item.importKey)
        .executeTakeFirstOrThrow();
      entries.push({ ...entry, author: basename(file), at: item.createdAt });
    } else if (origin === "model" || origin === "certificate") {
      const [table, name, key] =
        origin === "model" ? (["models", "Model", modelKey] as const) : (["audits", "Audit", auditKey] as const);
      const made = await db
        .selectFrom(table)
        .select("createdAt")
        .where("key", "=", key ?? 0)
        .executeTakeFirst();
      entries.push({ ...entry, author: `${name} ${key ?? ""}`.trim(), at: made?.createdAt ?? item.createdAt });
    }
  };
  for (const { key, categoryKey, status, origin, author, outcome, at, before } of rows) {
    await addImplied(JSON.parse(before));
    entries.push({ key, categoryKey, status, origin, author, outcome, at });
  }
  await addImplied(item);
  return entries.reverse();
}
