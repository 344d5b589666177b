import { type CategoryTree, readTree } from "../../collection/category-tree.ts";
import type { Collection } from "../../collection/collection.ts";
import { otherKeys, readSources } from "../../collection/items.ts";
import type { ItemRow } from "../../collection/store/tables.ts";
import type { Item } from "../api-types.ts";

export function categoryView(tree: CategoryTree, key: number | null): Item["category"] {
  const node = tree.follow(key);
  return node ? { key: node.key, path: node.path } : null;
}

export async function showItems(collection: Collection, rows: readonly ItemRow[]): Promise<Item[]> {
  const [tree, sources] = await Promise.all([readTree(collection), readSources(collection)]);
  return rows.map((row) => {
    const { key, id, title, description, status, confidence, reviewReason, origin, problem, version } = row;
    const ranked: [number | null, number][] = [[row.categoryKey, confidence], ...JSON.parse(row.alternatives ?? "[]")];
    const candidates = ranked.flatMap(([categoryKey, share]) => {
      const category = categoryView(tree, categoryKey);
      return category ? { ...category, confidence: share } : [];
    });
    return {
      ...{ key, id, title, description, status, confidence, reviewReason, origin, problem, version },
      source: sources.get(row.sourceKey)?.name ?? "",
      facts: JSON.parse(row.facts ?? "{}"),
      picture: row.picture && `/api/items/${key}/picture?edition=${row.edition}`,
      category: categoryView(tree, row.categoryKey),
      otherCategories: otherKeys(row).flatMap((other) => categoryView(tree, other) ?? []),
      candidates: candidates.filter((one, at) => candidates.findIndex((first) => first.key === one.key) === at),
      explanation: JSON.parse(row.explanation ?? "null"),
      published: row.publishedAt !== null,
      withdrawn: row.withdrawnAt !== null,
    };
  });
}
