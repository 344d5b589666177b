import type { CategoryTree } from "../../collection/category-tree.ts";
import type { ItemRow } from "../../collection/store/tables.ts";
import { factsOf } from "../index/fields.ts";
import { highlight } from "../text/highlight.ts";
import type { Audience, Hit } from "./request.ts";
import type { View } from "./view.ts";

const SHOWN = [
  "key",
  "id",
  "title",
  "description",
  "facts",
  "picture",
  "status",
  "categoryKey",
  "publishedAt",
  "withdrawnAt",
] as const;
type ShownItem = Pick<ItemRow, (typeof SHOWN)[number]>;

const EXCERPT_LEAD = 40;
const EXCERPT_LENGTH = 160;

export type Ranked = Pick<Hit, "key" | "score"> & Partial<Pick<Hit, "related" | "preferred">>;

export function isVisible(item: Pick<ItemRow, "publishedAt" | "withdrawnAt">, audience: Audience): boolean {
  return item.withdrawnAt === null && (audience === "operator" || item.publishedAt !== null);
}

export async function readHits(
  { index, audience }: View,
  ranked: readonly Ranked[],
  words: ReadonlySet<string> = new Set(),
): Promise<Hit[]> {
  if (ranked.length === 0) return [];
  const rows = await index.collection.db
    .selectFrom("items")
    .select(SHOWN)
    .where(
      "key",
      "in",
      ranked.map(({ key }) => key),
    )
    .execute();
  // The rows have the last word, as an item may have been withdrawn while the search ran.
  const items = new Map(rows.flatMap((row) => (isVisible(row, audience) ? [[row.key, row]] : [])));
  return ranked.flatMap((one) => {
    const item = items.get(one.key);
    return item ? toHit(item, one, index.tree, audience, words) : [];
  });
}

function toHit(
  item: ShownItem,
  ranked: Ranked,
  tree: CategoryTree,
  audience: Audience,
  words: ReadonlySet<string>,
): Hit {
  const { creator, date, place } = factsOf(item);
  const category = tree.follow(item.categoryKey)?.path ?? null;
  const highlights = highlight(item.title, words);
  return {
    key: item.key,
    id: item.id,
    title: item.title,
    category,
    score: Math.round(ranked.score * 10_000) / 10_000,
    automatic: category !== null && item.status !== "kept",
    related: ranked.related ?? false,
    preferred: ranked.preferred ?? false,
    creator,
    date,
    place,
    hasPicture: item.picture !== null,
    highlights,
    excerpt: highlights.length === 0 && item.description ? excerptOf(item.description, words) : undefined,
    ...(audience === "operator" && { status: item.status, published: item.publishedAt !== null }),
  };
}

function excerptOf(description: string, words: ReadonlySet<string>): Hit["excerpt"] {
  const [first] = highlight(description, words);
  if (!first) return undefined;
  const start =
    first[0] > EXCERPT_LEAD ? Math.min(first[0], description.indexOf(" ", first[0] - EXCERPT_LEAD) + 1 || first[0]) : 0;
  const end = start + EXCERPT_LENGTH;
  const text = `${start > 0 ? "…" : ""}${description.slice(start, end)}${end < description.length ? "…" : ""}`;
  return { text, highlights: highlight(text, words) };
}
