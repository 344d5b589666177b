import type { Candidate, Result, ReviewReason } from "../../catalog/result.ts";
import type { Category } from "../../catalog/taxonomy.ts";
import type { CategoryNode, CategoryTree } from "../category-tree.ts";
import { otherKeys } from "../items.ts";
import type { ItemRow } from "../store/tables.ts";
import type { StoredModel } from "./models.ts";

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

/** A result's candidates in today's taxonomy, which may have been edited since its model was trained. */
export function followEdits(
  result: Result,
  { categoryKeys }: StoredModel,
  tree: CategoryTree,
): { candidates: { node: CategoryNode; confidence: number }[]; reviewReason: ReviewReason | null } {
  const candidates: { node: CategoryNode; confidence: number }[] = [];
  for (const { category, confidence } of [result, ...result.alternatives]) {
    const node = category && tree.follow(categoryKeys[category.index]);
    if (node && !candidates.some((known) => known.node === node)) candidates.push({ node, confidence });
  }
  const lost = result.category !== undefined && !tree.follow(categoryKeys[result.category.index]);
  return { candidates, reviewReason: result.reviewReason ?? (lost ? "unsure" : null) };
}
