import { InputError } from "../../catalog/errors.ts";
import { joinPath, pathKey, splitPath } from "../../catalog/taxonomy.ts";
import { type CategoryNode, type CategoryTree, readTree } from "../category-tree.ts";
import type { Collection, Write } from "../collection.ts";
import { ConflictError } from "../errors.ts";
import { startFollowUps } from "../jobs/jobs.ts";
import { learnFromEdit } from "../sorting/schedule.ts";
import { followEdit } from "./follow.ts";
import { stampTaxonomy } from "./nodes.ts";
import { addAliases, namesOf, replaceCategory } from "./replace.ts";

const DEEPEST = 20;

export interface CategoryChanges {
  readonly name?: string;
  readonly parentKey?: number | null;
  readonly definition?: string | null;
}

export function addCategory(
  collection: Collection,
  { name = "", parentKey = null, definition = null }: CategoryChanges,
): Promise<number> {
  return edit(collection, (write, tree) => insert(write, tree, name, parentKey, definition));
}

export function changeCategory(collection: Collection, key: number, changes: CategoryChanges): Promise<void> {
  return edit(collection, async (write, tree) => {
    const node = tree.require(key);
    const { name = node.name, parentKey = node.parentKey, definition = node.definition ?? null } = changes;
    if (parentKey !== null && tree.subtree(key).includes(parentKey))
      throw new InputError("A category cannot move under itself.");
    const row = { name: freeName(tree, name, parentKey, key), parentKey, definition };
    await write.tx.updateTable("categories").set(row).where("key", "=", key).execute();
    if (row.name !== node.name || parentKey !== node.parentKey) await rememberPaths(write, tree, key);
  });
}

export function mergeCategory(collection: Collection, key: number, into: number): Promise<void> {
  return edit(
    collection,
    async (write, tree) => {
      if (tree.subtree(key).includes(into))
        throw new InputError("A category cannot merge into itself, or into one below it.");
      await merge(write, tree, tree.require(key), tree.require(into));
    },
    (tree) => `Merged "${tree.require(key).path}" into "${tree.require(into).path}"`,
  );
}

/** Returns how many items go to review. */
export function splitCategory(collection: Collection, key: number, names: readonly string[]): Promise<number> {
  return retire(collection, key, names, "Split");
}

export function removeCategory(collection: Collection, key: number): Promise<number> {
  return retire(collection, key, [], "Removed");
}

/** `describe` is for an edit that takes categories away, and names it in their items' history. */
function edit<T>(
  collection: Collection,
  change: (write: Write, tree: CategoryTree) => Promise<T>,
  describe?: (tree: CategoryTree) => string,
): Promise<T> {
  return collection.write(async (write) => {
    const before = await readTree(collection, write.tx);
    const result = await change(write, before);
    await stampTaxonomy(write, await readTree(collection, write.tx));
    if (describe) await followEdit(write, before, describe(before));
    await startFollowUps(write);
    await learnFromEdit(write);
    return result;
  });
}

async function insert(
  { tx }: Write,
  tree: CategoryTree,
  name: string,
  parentKey: number | null,
  definition: string | null,
  replacing?: number,
): Promise<number> {
  const row = {
    name: freeName(tree, name, parentKey, replacing),
    parentKey,
    definition,
    synonyms: "[]",
    aliases: "[]",
    assignable: 1,
  } as const;
  return (await tx.insertInto("categories").values(row).returning("key").executeTakeFirstOrThrow()).key;
}

function freeName(tree: CategoryTree, name: string, parentKey: number | null, own?: number): string {
  const [clean] = splitPath(name);
  if (!clean || name.includes(">"))
    throw new InputError('A name cannot be empty or hold ">", which parts the levels of a path.');
  const names = [...(parentKey === null ? [] : tree.require(parentKey).names), clean];
  if (names.length > DEEPEST) throw new InputError(`A taxonomy has at most ${DEEPEST} levels.`);
  const taken = tree.atPath(joinPath(names));
  if (taken && taken.key !== own)
    throw new ConflictError(`"${taken.path}" exists already. Merge into it, or choose another name.`);
  return clean;
}

function leaf(tree: CategoryTree, key: number): CategoryNode {
  const node = tree.require(key);
  if (tree.children(key).length === 0) return node;
  throw new InputError(`"${node.path}" has categories below it. Move, merge or remove those first.`);
}

async function merge(write: Write, tree: CategoryTree, node: CategoryNode, target: CategoryNode): Promise<void> {
  const categories = write.tx.updateTable("categories");
  for (const child of tree.children(node.key)) {
    const twin = tree.atPath(joinPath([...target.names, child.name]));
    if (twin && twin.key !== node.key) await merge(write, tree, child, twin);
    else {
      await categories.set({ parentKey: target.key }).where("key", "=", child.key).execute();
      await rememberPaths(write, tree, child.key);
    }
  }
  if (node.assignable) await categories.set({ assignable: 1 }).where("key", "=", target.key).execute();
  await replaceCategory(write, tree, node, [target.key]);
}

async function retire(collection: Collection, key: number, names: readonly string[], verb: string): Promise<number> {
  if (new Set(names.map(pathKey)).size < names.length) throw new InputError("Give each part a name of its own.");
  const { count } = await collection.scans
    .selectFrom("items")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("categoryKey", "=", key)
    .where("withdrawnAt", "is", null)
    .executeTakeFirstOrThrow();
  await edit(
    collection,
    async (write, tree) => {
      const node = leaf(tree, key);
      const parts: number[] = [];
      for (const name of names) parts.push(await insert(write, tree, name, node.parentKey, null, key));
      await replaceCategory(write, tree, node, parts);
      await stampTaxonomy(write, tree, { retired: [...(tree.state.retired ?? []), ...namesOf(node).map(pathKey)] });
    },
    (tree) => `${verb} "${tree.require(key).path}"`,
  );
  return count;
}

async function rememberPaths(write: Write, tree: CategoryTree, key: number): Promise<void> {
  for (const node of tree.subtree(key).map((below) => tree.require(below))) await addAliases(write, node, [node.path]);
}
