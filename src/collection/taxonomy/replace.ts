import type { CategoryNode, CategoryTree } from "../category-tree.ts";
import type { Write } from "../collection.ts";
import { chunks, otherKeys } from "../items.ts";
import { historyRow, NO_GUESS, STANDING } from "../review/standing.ts";

/** Takes a category out of the taxonomy. With one successor its items follow; otherwise they go to review. */
export async function replaceCategory(
  write: Write,
  tree: CategoryTree,
  node: CategoryNode,
  successors: readonly number[],
  edit: string,
): Promise<number> {
  const { tx, collection, revision } = write;
  const heir = successors.length === 1 ? successors[0] : null;
  await tx
    .updateTable("categories")
    .set({ successors: JSON.stringify(successors) })
    .where("key", "=", node.key)
    .execute();

  const alsoIn = await tx
    .selectFrom("items")
    .select(["key", "categoryKey", "otherCategories"])
    .where("otherCategories", "like", `%${node.key}%`)
    .execute();
  const alsoInHeir =
    heir === null
      ? []
      : await tx
          .selectFrom("items")
          .select(["key", "categoryKey", "otherCategories"])
          .where("categoryKey", "=", node.key)
          .where("otherCategories", "is not", null)
          .execute();
  const followed = (key: number | null): number | null => (key === node.key ? heir : key);
  const updates = [...alsoIn, ...alsoInHeir].map((item) => {
    const others = [...new Set(otherKeys(item).map(followed))].filter(
      (key) => key && key !== followed(item.categoryKey),
    );
    return { key: item.key, otherCategories: others.length > 0 ? JSON.stringify(others) : null, revision };
  });
  await collection.dialect.updateRows(tx, "items", updates);

  const items = await tx.selectFrom("items").select(STANDING).where("categoryKey", "=", node.key).execute();
  for (const some of chunks(items, 5000)) {
    const changes = some.map((item) => ({
      key: item.key,
      ...(heir === null
        ? {
            ...NO_GUESS,
            status: "review" as const,
            reviewReason: "unsure",
            otherCategories: item.otherCategories,
            alternatives: JSON.stringify(successors.map((key) => [key, 0])),
            origin: "taxonomy",
            held: item.status === "kept" || item.status === "accepted" ? 1 : item.held,
          }
        : { categoryKey: heir, status: item.status }),
      version: item.version + 1,
      revision,
    }));
    await collection.dialect.updateRows(tx, "items", changes);
    const history = some.map((item, at) => historyRow(write, item, changes[at], { origin: "taxonomy", author: edit }));
    await collection.dialect.insertRows(tx, "history", history);
  }
  for (const extension of collection.extensions) await extension.onCategoryReplaced?.(write, node.key, successors);
  if (heir !== null) await addAliases(write, tree.require(heir), [node.id ?? [], node.path, node.aliases ?? []].flat());
  return heir === null ? items.length : 0;
}

/** Lets files that still use these ids or paths reach the category. */
export async function addAliases({ tx }: Write, node: CategoryNode, aliases: readonly string[]): Promise<void> {
  const stored = await tx
    .selectFrom("categories")
    .select("aliases")
    .where("key", "=", node.key)
    .executeTakeFirstOrThrow();
  const all = JSON.stringify([...new Set([...JSON.parse(stored.aliases), ...aliases])]);
  await tx.updateTable("categories").set({ aliases: all }).where("key", "=", node.key).execute();
}
