import { readTree } from "../../collection/category-tree.ts";
import {
  addCategory,
  changeCategory,
  mergeCategory,
  removeCategory,
  splitCategory,
} from "../../collection/taxonomy/edit.ts";
import { TAXONOMY } from "../contracts/taxonomy.ts";
import { implement, type Route } from "../route.ts";

export const taxonomyRoutes: Route[] = implement("Taxonomy", TAXONOMY, {
  async "GET /api/categories"({ collection }) {
    const counts = await collection.scans
      .selectFrom("items")
      .select(({ fn }) => ["categoryKey", "status", fn.countAll<number>().as("count")])
      .where("categoryKey", "is not", null)
      .where("withdrawnAt", "is", null)
      .groupBy(["categoryKey", "status"])
      .execute();
    const tree = await readTree(collection);
    const categories = tree.nodes.map(({ key, parentKey, id = null, name, path, definition = null }) => ({
      key,
      parentKey,
      id,
      name,
      path,
      definition,
      items: 0,
      kept: 0,
    }));
    const byKey = new Map(categories.map((category) => [category.key, category]));
    for (const { categoryKey, status, count } of counts) {
      const category = byKey.get(tree.follow(categoryKey)?.key ?? 0);
      if (category) category.items += count;
      if (category && status === "kept") category.kept += count;
    }
    return { categories };
  },
  "POST /api/categories": async ({ collection, body }) => ({ key: await addCategory(collection, body) }),
  "PATCH /api/categories/{key}": ({ collection, params, body }) => changeCategory(collection, params.key, body),
  async "POST /api/categories/{key}/merge"({ collection, params, body }) {
    await mergeCategory(collection, params.key, body.into);
    return { toReview: 0 };
  },
  "POST /api/categories/{key}/split": async ({ collection, params, body }) => ({
    toReview: await splitCategory(collection, params.key, body.names),
  }),
  "DELETE /api/categories/{key}": async ({ collection, params }) => ({
    toReview: await removeCategory(collection, params.key),
  }),
});
