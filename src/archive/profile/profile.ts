import { InputError } from "../../catalog/errors.ts";
import { readTree } from "../../collection/category-tree.ts";
import type { Collection, Write } from "../../collection/collection.ts";
import { found } from "../../collection/errors.ts";
import type { Db } from "../../collection/store/dialect.ts";
import type { Archive } from "../archive.ts";
import { usedCategories, withView } from "../search/view.ts";
import { parseQuery } from "../text/query.ts";

export const PROFILE_LEVELS = 2;
const MAX_SAVED_SEARCHES = 50;

export interface NamedCategory {
  readonly key: number;
  readonly path: string;
}

export interface SavedSearch {
  readonly key: number;
  readonly label: string;
  readonly query: string;
}

export async function readPreferred(collection: Collection, userKey: number): Promise<NamedCategory[]> {
  const rows = await collection.db
    .selectFrom("preferredCategories")
    .select("categoryKey")
    .where("userKey", "=", userKey)
    .execute();
  const tree = await readTree(collection);
  return rows
    .flatMap(({ categoryKey }) => tree.get(categoryKey) ?? [])
    .map(({ key, path }) => ({ key, path }))
    .sort((a, b) => a.path.localeCompare(b.path));
}

/** Adds a category of the first two levels that has published items. */
export async function preferCategory(archive: Archive, userKey: number, categoryKey: number): Promise<void> {
  const used = await withView(archive.index, "customer", usedCategories);
  const { names } = found(used.has(categoryKey) ? archive.index.tree.get(categoryKey) : undefined, "category");
  if (names.length > PROFILE_LEVELS) throw new InputError("Choose a category from the first two levels.");
  await archive.collection.write((write) => addPreferred(write, [{ userKey, categoryKey }]));
}

export async function dropCategory(collection: Collection, userKey: number, categoryKey: number): Promise<void> {
  await collection.write(({ tx }) =>
    tx
      .deleteFrom("preferredCategories")
      .where((where) => where.and({ userKey, categoryKey }))
      .execute(),
  );
}

/** Whoever preferred a category that was merged or split now prefers what took its place. */
export async function followCategory(write: Write, replaced: number, successors: readonly number[]): Promise<void> {
  const users = await write.tx
    .deleteFrom("preferredCategories")
    .where("categoryKey", "=", replaced)
    .returning("userKey")
    .execute();
  await addPreferred(
    write,
    users.flatMap(({ userKey }) => successors.map((categoryKey) => ({ userKey, categoryKey }))),
  );
}

function addPreferred({ collection, tx }: Write, rows: { userKey: number; categoryKey: number }[]): Promise<void> {
  return collection.dialect.insertRows(tx, "preferredCategories", rows, { skipExisting: true });
}

export function readSavedSearches(db: Db, userKey: number): Promise<SavedSearch[]> {
  return db
    .selectFrom("savedSearches")
    .select(["key", "label", "query"])
    .where("userKey", "=", userKey)
    .orderBy("key")
    .execute();
}

export async function readSavedSearch(db: Db, userKey: number, key: number): Promise<SavedSearch> {
  return found(
    (await readSavedSearches(db, userKey)).find((search) => search.key === key),
    "saved search",
  );
}

/** Adds a search, or with a key changes one. */
export function saveSearch(
  collection: Collection,
  userKey: number,
  search: Omit<SavedSearch, "key">,
  key?: number,
): Promise<SavedSearch> {
  if (parseQuery(search.query).clauses.length === 0) throw new InputError("A saved search needs at least one word.");
  return collection.write(async ({ tx, now }) => {
    if (key !== undefined) {
      await readSavedSearch(tx, userKey, key);
      await tx.updateTable("savedSearches").set(search).where("key", "=", key).execute();
      return { ...search, key };
    }
    const saved = await readSavedSearches(tx, userKey);
    const same = saved.find(({ label, query }) => label === search.label && query === search.query);
    if (same) return same;
    if (saved.length >= MAX_SAVED_SEARCHES)
      throw new InputError(`A profile holds ${MAX_SAVED_SEARCHES} saved searches. Remove one first.`);
    return tx
      .insertInto("savedSearches")
      .values({ ...search, userKey, createdAt: now })
      .returning(["key", "label", "query"])
      .executeTakeFirstOrThrow();
  });
}

export function removeSavedSearch(collection: Collection, userKey: number, key: number): Promise<void> {
  return collection.write(async ({ tx }) => {
    await readSavedSearch(tx, userKey, key);
    await tx.deleteFrom("savedSearches").where("key", "=", key).execute();
  });
}
