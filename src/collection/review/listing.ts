import { type RawBuilder, type SelectQueryBuilder, sql } from "kysely";
import type { ReviewReason } from "../../catalog/result.ts";
import { readTree } from "../category-tree.ts";
import type { Collection } from "../collection.ts";
import { readItems } from "../items.ts";
import type { ItemRow, StoredStatus, Tables } from "../store/tables.ts";

export interface ItemFilter {
  /** Words of the title, or an id. */
  readonly q?: string;
  readonly status?: StoredStatus;
  readonly reviewReason?: ReviewReason;
  readonly category?: number;
  readonly source?: string;
  readonly only?: "problems" | "withdrawn";
  /** The last key of the page before. */
  readonly cursor?: number;
  readonly limit?: number;
}

export async function listItems(
  collection: Collection,
  filter: ItemFilter,
): Promise<{ items: ItemRow[]; total: number; cursor: number | null }> {
  const { cursor = 0, limit = 50 } = filter;
  const tree = await readTree(collection);
  const matching = filtered(
    collection.scans.selectFrom("items"),
    filter,
    filter.category === undefined ? undefined : tree.subtree(filter.category),
  );
  const { total } = await matching.select(({ fn }) => fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
  const rows = await matching
    .select("key")
    .where("key", ">", cursor)
    .orderBy("key")
    .limit(limit + 1)
    .execute();
  const keys = rows.slice(0, limit).map(({ key }) => key);
  return { items: await readItems(collection.db, keys), total, cursor: rows.length > limit ? keys[limit - 1] : null };
}

type Items = SelectQueryBuilder<Tables, "items", object>;

function filtered(all: Items, { q, status, reviewReason, source, only }: ItemFilter, categories?: number[]): Items {
  let items = all.where("withdrawnAt", only === "withdrawn" ? "is not" : "is", null);
  if (status) items = items.where("status", "=", status);
  if (reviewReason) items = items.where("reviewReason", "=", reviewReason);
  if (categories) items = items.where("categoryKey", "in", categories);
  if (only === "problems") items = items.where("problem", "is not", null);
  if (source)
    items = items.where("sourceKey", "in", (it) =>
      it.selectFrom("sources").select("sources.key").where("name", "=", source),
    );
  if (!q) return items;
  // SQLite folds the case of ASCII only, so a word is also tried as it was typed and with a capital.
  const spellings = (word: string): string[] => [
    ...new Set([word, word.toLowerCase(), word.toUpperCase(), word[0].toUpperCase() + word.slice(1)]),
  ];
  const holds = (word: string): RawBuilder<boolean> =>
    sql<boolean>`lower("title") like lower(${`%${word.replace(/[!%_]/g, "!$&")}%`}) escape '!'`;
  const words = q.split(/\s+/).map((word) => (/^[ -~]*$/.test(word) ? [word] : spellings(word)));
  return items.where((it) =>
    it.or([it("id", "=", q), it("sku", "=", q), it.and(words.map((forms) => it.or(forms.map(holds))))]),
  );
}
