import { resolve } from "node:path";
import type { Item } from "../catalog/item.ts";
import { isUrl } from "../signals/load-picture.ts";
import type { Collection } from "./collection.ts";
import type { Db } from "./store/dialect.ts";
import type { ItemRow, StoredStatus } from "./store/tables.ts";

/** What `toItem` reads. */
export const CONTENT = ["key", "sourceKey", "id", "title", "description", "facts", "picture", "edition"] as const;
export type ItemContent = Pick<ItemRow, (typeof CONTENT)[number]>;

export interface Source {
  readonly name: string;
  /** Absolute. */
  readonly folder: string | undefined;
  readonly uploads: string;
}
export type Sources = ReadonlyMap<number, Source>;

export async function readSources(collection: Collection, db: Db = collection.db): Promise<Sources> {
  const rows = await db.selectFrom("sources").selectAll().orderBy("key").execute();
  return new Map(
    rows.map(({ key, name, folder }) => [
      key,
      { name, folder: folder ? collection.path(folder) : undefined, uploads: collection.path("uploads") },
    ]),
  );
}

/** The only folders that the collection's pictures may be read from. */
export function pictureFolders(sources: Sources): string[] {
  return [...sources.values()].flatMap(({ folder, uploads }) => (folder ? [folder, uploads] : uploads));
}

export const UPLOADED = "upload:";

/** A URL or an absolute path. */
export function pictureOf(
  { picture, sourceKey }: Pick<ItemRow, "picture" | "sourceKey">,
  sources: Sources,
): string | undefined {
  if (!picture || isUrl(picture)) return picture ?? undefined;
  const source = sources.get(sourceKey);
  if (source && picture.startsWith(UPLOADED)) return resolve(source.uploads, picture.slice(UPLOADED.length));
  return source?.folder && resolve(source.folder, picture);
}

/** The item as a model reads it, without its labels. */
export function toItem(row: ItemContent, sources: Sources): Item {
  return {
    id: row.id,
    title: row.title,
    description: row.description ?? undefined,
    facts: row.facts ? JSON.parse(row.facts) : undefined,
    picture: pictureOf(row, sources),
  };
}

/** In the order of the keys. At most a few thousand at a time. */
export async function readItems(db: Db, keys: readonly number[]): Promise<ItemRow[]> {
  if (keys.length === 0) return [];
  const rows = await db.selectFrom("items").selectAll().where("key", "in", keys).execute();
  const byKey = new Map(rows.map((row) => [row.key, row]));
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

export function chunks<T>(list: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(list.length / size) }, (_, at) => list.slice(at * size, (at + 1) * size));
}

/** The keys that an item's `otherCategories` holds. */
export function otherKeys({ otherCategories }: Pick<ItemRow, "otherCategories">): number[] {
  return otherCategories ? JSON.parse(otherCategories) : [];
}

export async function readContent(db: Db, keys: readonly number[]): Promise<ItemContent[]> {
  const rows: ItemContent[] = [];
  for (const some of chunks(keys, 2000)) {
    rows.push(...(await db.selectFrom("items").select(CONTENT).where("key", "in", some).orderBy("key").execute()));
  }
  return rows;
}

/** The keys of the items with these statuses that are not withdrawn, in order. */
export async function keysWithStatus(db: Db, statuses: readonly StoredStatus[]): Promise<number[]> {
  const rows = await db
    .selectFrom("items")
    .select("key")
    .where("status", "in", statuses)
    .where("withdrawnAt", "is", null)
    .execute();
  return rows.map(({ key }) => key).sort((a, b) => a - b);
}
