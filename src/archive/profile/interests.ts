import { readTree } from "../../collection/category-tree.ts";
import type { Collection } from "../../collection/collection.ts";
import { visibleItem } from "../item-page.ts";
import { type NamedCategory, PROFILE_LEVELS, readPreferred } from "./profile.ts";

const KEPT_VIEWS = 500;
const HALF_LIFE_MS = 30 * 24 * 3600 * 1000;
const LICENCE_WEIGHT = 4;
// Three items opened lately, or one licensed.
const MIN_INTEREST = 2.5;
const MAX_SUGGESTIONS = 5;

export function recordView(collection: Collection, userKey: number, itemKey: number): Promise<void> {
  return collection.write(async ({ tx, now }) => {
    await visibleItem(tx, "customer", itemKey);
    await tx
      .insertInto("itemViews")
      .values({ userKey, itemKey, at: now })
      .onConflict((conflict) => conflict.columns(["userKey", "itemKey"]).doUpdateSet({ at: now }))
      .execute();
    const latest = tx
      .selectFrom("itemViews")
      .select("itemKey")
      .where("userKey", "=", userKey)
      .orderBy("at", "desc")
      .limit(KEPT_VIEWS);
    await tx.deleteFrom("itemViews").where("userKey", "=", userKey).where("itemKey", "not in", latest).execute();
  });
}

export async function forgetViews(collection: Collection, userKey: number): Promise<void> {
  await collection.write(({ tx }) => tx.deleteFrom("itemViews").where("userKey", "=", userKey).execute());
}

/** Categories that the customer has lately opened or licensed items of, and does not prefer yet. */
export async function suggestCategories(
  collection: Collection,
  userKey: number,
  now = Date.now(),
): Promise<NamedCategory[]> {
  const published = collection.db
    .selectFrom("items")
    .select("categoryKey")
    .where("publishedAt", "is not", null)
    .where("withdrawnAt", "is", null);
  const opened = await published
    .innerJoin("itemViews", "itemKey", "items.key")
    .select("at")
    .where("userKey", "=", userKey)
    .execute();
  const licensed = await published
    .innerJoin("orderLines", "itemKey", "items.key")
    .innerJoin("orders", "orders.key", "orderKey")
    .select("placedAt as at")
    .where("userKey", "=", userKey)
    .where("state", "!=", "cancelled")
    .execute();
  const tree = await readTree(collection);
  const preferred = new Set((await readPreferred(collection, userKey)).map(({ key }) => key));
  const interest = new Map<NamedCategory, number>();
  for (const [events, weight] of [
    [opened, 1],
    [licensed, LICENCE_WEIGHT],
  ] as const) {
    for (const { categoryKey, at } of events) {
      let node = tree.follow(categoryKey);
      while (node && node.names.length > PROFILE_LEVELS) node = tree.get(node.parentKey);
      if (!node || preferred.has(node.key) || preferred.has(node.parentKey ?? 0)) continue;
      interest.set(node, (interest.get(node) ?? 0) + weight * 0.5 ** ((now - at) / HALF_LIFE_MS));
    }
  }
  return [...interest]
    .filter(([, weight]) => weight >= MIN_INTEREST)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_SUGGESTIONS)
    .map(([{ key, path }]) => ({ key, path }));
}
