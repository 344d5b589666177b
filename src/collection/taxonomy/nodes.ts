import { randomUUID } from "node:crypto";
import { type CategoryEntry, joinPath, pathKey } from "../../catalog/taxonomy.ts";
import { type CategoryTree, readTree, type TaxonomyState } from "../category-tree.ts";
import type { Write } from "../collection.ts";
import { writeSetting } from "../settings.ts";
import type { Row } from "../store/tables.ts";

/** Ends every change to `categories`: it makes each process read the tree again. */
export async function stampTaxonomy(
  write: Write,
  tree: CategoryTree,
  changes: Partial<TaxonomyState> = {},
): Promise<CategoryTree> {
  await writeSetting(write.tx, "taxonomy", { ...tree.state, ...changes, stamp: randomUUID() });
  return readTree(write.collection, write.tx);
}

/** Makes these entries assignable, adding them and their ancestors where the tree lacks them. */
export async function addEntries(
  { tx, collection }: Write,
  tree: CategoryTree,
  entries: readonly CategoryEntry[],
): Promise<void> {
  const { last } = await tx
    .selectFrom("categories")
    .select(({ fn }) => fn.max("key").as("last"))
    .executeTakeFirstOrThrow();
  const added: Row<"categories">[] = [];
  const placed = new Map<string, { key: number; id?: string | null }>();
  const changed = new Map<number, Omit<Row<"categories">, "parentKey" | "name" | "successors">>();

  const add = (names: readonly string[]): { key: number; id?: string | null } => {
    const parentKey = names.length > 1 ? place(names.slice(0, -1)).key : null;
    const key = (last ?? 0) + added.length + 1;
    added.push({
      key,
      parentKey,
      name: names[names.length - 1],
      id: null,
      definition: null,
      synonyms: "[]",
      aliases: "[]",
      assignable: 0,
      successors: null,
    });
    return { key };
  };
  const place = (names: readonly string[]): { key: number; id?: string | null } => {
    const path = joinPath(names);
    // A former path counts, so that loading a file again does not undo a renaming.
    const node =
      placed.get(pathKey(path)) ??
      tree.atPath(path) ??
      tree.assignable[tree.taxonomy.exactMatches(path)[0]?.index] ??
      add(names);
    placed.set(pathKey(path), node);
    return node;
  };

  for (const entry of entries) {
    if (tree.isRetired(entry.id ?? joinPath(entry.names))) continue;
    let node =
      (entry.id && tree.assignable[tree.taxonomy.exactMatches(entry.id).find(({ id }) => id)?.index ?? -1]) ||
      place(entry.names);
    if (entry.id && node.id && node.id !== entry.id) {
      // The id is an alias after a merge; otherwise a publisher has two categories with one path.
      if (tree.get(node.key)?.aliases?.includes(entry.id)) continue;
      node = add(entry.names);
    }
    const known = tree.get(node.key);
    placed.set(pathKey(joinPath(entry.names)), { key: node.key, id: entry.id ?? node.id });
    changed.set(node.key, {
      key: node.key,
      id: entry.id ?? node.id ?? null,
      definition: known?.definition ?? entry.definition ?? null,
      synonyms: JSON.stringify(entry.synonyms ?? known?.synonyms ?? []),
      aliases: JSON.stringify([...new Set([...(known?.aliases ?? []), ...(entry.aliases ?? [])])]),
      assignable: 1,
    });
  }
  await collection.dialect.insertRows(tx, "categories", added);
  await collection.dialect.updateRows(tx, "categories", [...changed.values()]);
}
