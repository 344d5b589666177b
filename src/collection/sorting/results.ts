import type { Candidate, Result } from "../../catalog/result.ts";
import type { Category } from "../../catalog/taxonomy.ts";
import type { CategoryTree } from "../category-tree.ts";
import { otherKeys } from "../items.ts";
import type { ItemRow } from "../store/tables.ts";

/** Makes a reader of stored standings as the library's results. An unsorted item is in review. */
export function resultReader(tree: CategoryTree): (row: ItemRow) => Result {
  const categories = new Map(tree.assignable.map(({ key }, index) => [key, tree.taxonomy.categories[index]]));
  const category = (key: number | null): Category | undefined => categories.get(tree.follow(key)?.key ?? 0);
  return (row) => ({
    category: category(row.categoryKey),
    confidence: row.confidence,
    status: row.status === "unsorted" ? "review" : row.status,
    reviewReason: row.reviewReason ?? (row.status === "unsorted" ? "unsure" : undefined),
    alternatives: (JSON.parse(row.alternatives ?? "[]") as [number, number][]).flatMap(
      ([key, confidence]): Candidate[] => {
        const other = category(key);
        return other && other !== category(row.categoryKey) ? [{ category: other, confidence }] : [];
      },
    ),
    otherCategories: otherKeys(row).flatMap((key) => category(key) ?? []),
    signals: [],
  });
}
