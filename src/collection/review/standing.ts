import type { CategoryTree } from "../category-tree.ts";
import type { Write } from "../collection.ts";
import { otherKeys } from "../items.ts";
import type { Cells } from "../store/dialect.ts";
import type { ItemRow, Origin, Row } from "../store/tables.ts";

/** The columns that say what an item's category is, and on whose word. */
export const STANDING = [
  "key",
  "status",
  "categoryKey",
  "otherCategories",
  "confidence",
  "reviewReason",
  "alternatives",
  "explanation",
  "origin",
  "modelKey",
  "auditKey",
  "held",
  "version",
] as const;
export type Standing = Pick<ItemRow, (typeof STANDING)[number]>;

export const NO_GUESS = {
  status: "unsorted",
  categoryKey: null,
  otherCategories: null,
  confidence: 0,
  reviewReason: null,
  alternatives: null,
  explanation: null,
  origin: null,
  modelKey: null,
  auditKey: null,
  held: 0,
} as const;

export interface Author {
  readonly origin: Origin;
  readonly author: string;
  readonly userKey?: number;
}

export type Label = Omit<Standing, "key" | "version">;

/** The first category is the primary one. */
export function labelled([categoryKey, ...others]: readonly number[], origin: Origin): Label {
  const otherCategories = others.length > 0 ? JSON.stringify(others) : null;
  return { ...NO_GUESS, status: "kept", categoryKey, otherCategories, confidence: 1, origin };
}

/** A standing in today's taxonomy. It follows a merge, and goes to review after a split or a removal. */
export function followed<Item extends Standing>(item: Item, tree: CategoryTree): Item {
  const categoryKey = tree.follow(item.categoryKey)?.key ?? null;
  if (categoryKey === item.categoryKey && !item.otherCategories) return item;
  const others = new Set(otherKeys(item).flatMap((key) => tree.follow(key)?.key ?? []));
  others.delete(categoryKey ?? 0);
  const otherCategories = others.size > 0 ? JSON.stringify([...others]) : null;
  if (categoryKey !== null || item.categoryKey === null) return { ...item, categoryKey, otherCategories };
  return {
    ...item,
    ...NO_GUESS,
    status: "review",
    reviewReason: "unsure",
    otherCategories,
    alternatives: JSON.stringify(tree.heirs(item.categoryKey).map((key) => [key, 0])),
    origin: "taxonomy",
    held: item.status === "kept" || item.status === "accepted" ? 1 : item.held,
  };
}

export function historyRow(
  { now }: Pick<Write, "now">,
  before: Standing,
  after: Pick<Standing, "categoryKey" | "status" | "version">,
  { origin, author, userKey }: Author,
  outcome: Row<"history">["outcome"] = "applied",
): Omit<Row<"history">, "key"> & Cells {
  const { categoryKey, status, version } = after;
  const snapshot = JSON.stringify(before, [...STANDING]);
  return {
    itemKey: before.key,
    categoryKey,
    status,
    origin,
    author,
    userKey: userKey ?? null,
    before: snapshot,
    version,
    outcome,
    at: now,
  };
}
