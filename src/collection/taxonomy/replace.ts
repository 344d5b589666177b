import type { CategoryNode, CategoryTree } from "../category-tree.ts";
import type { Write } from "../collection.ts";

/** Takes a category out of the taxonomy. `followEdit` then moves its items. */
export async function replaceCategory(
  write: Write,
  tree: CategoryTree,
  node: CategoryNode,
  successors: readonly number[],
): Promise<void> {
  const { tx, collection } = write;
  await tx
    .updateTable("categories")
    .set({ successors: JSON.stringify(successors) })
    .where("key", "=", node.key)
    .execute();
  for (const extension of collection.extensions) await extension.onCategoryReplaced?.(write, node.key, successors);
  if (successors.length === 1) await addAliases(write, tree.require(successors[0]), namesOf(node));
}

/** Every label that reaches the category. */
export function namesOf({ id, path, aliases }: CategoryNode): string[] {
  return [id ?? [], path, aliases ?? []].flat();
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
