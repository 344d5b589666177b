import { readTree } from "../../collection/category-tree.ts";
import type { Collection } from "../../collection/collection.ts";
import { found } from "../../collection/errors.ts";
import { readItems } from "../../collection/items.ts";
import { readHistory } from "../../collection/review/history.ts";
import { listItems } from "../../collection/review/listing.ts";
import { similarLabelled } from "../../collection/review/similar.ts";
import type { ItemRow } from "../../collection/store/tables.ts";
import { ITEMS } from "../contracts/items.ts";
import { scaledPicture } from "../pictures.ts";
import { implement, type Route } from "../route.ts";
import { categoryView, showItems } from "../views/item.ts";

async function readItem({ db }: Collection, key: number): Promise<ItemRow> {
  return found((await readItems(db, [key])).at(0), "item");
}

export const itemRoutes: Route[] = implement("Items", ITEMS, {
  async "GET /api/items"({ collection, query }) {
    const page = await listItems(collection, query);
    return { ...page, items: await showItems(collection, page.items) };
  },

  async "GET /api/items/{key}"({ collection, params }) {
    const { db } = collection;
    const row = await readItem(collection, params.key);
    const [tree, [item], history] = await Promise.all([
      readTree(collection),
      showItems(collection, [row]),
      readHistory(db, row),
    ]);
    const { header } = await db
      .selectFrom("imports")
      .select("header")
      .where("key", "=", row.importKey)
      .executeTakeFirstOrThrow();
    const [values] = JSON.parse(row.rows);
    return {
      ...item,
      cells: (JSON.parse(header) as string[]).map((name, at) => ({ name, value: values[at] ?? "" })),
      history: history.map(({ categoryKey, ...entry }) => ({ ...entry, category: categoryView(tree, categoryKey) })),
    };
  },

  async "GET /api/items/{key}/picture"(call) {
    const bytes = await scaledPicture(call, await readItem(call.collection, call.params.key), call.query.size);
    return new Response(bytes as BodyInit, {
      headers: { "content-type": "image/webp", "cache-control": "private, max-age=86400" },
    });
  },

  "GET /api/items/{key}/similar": async ({ collection, params }) => ({
    items: await showItems(collection, await similarLabelled(collection.db, await readItem(collection, params.key))),
  }),
});
