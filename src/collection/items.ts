import { resolve } from "node:path";
import type { Item } from "../catalog/item.ts";
import type { Collection } from "./collection.ts";
import type { Db } from "./store/dialect.ts";
import type { ItemRow } from "./store/tables.ts";

/** What `toItem` reads. */
export const CONTENT = ["key", "sourceKey", "id", "title", "description", "facts", "picture", "edition"] as const;
export type ItemContent = Pick<ItemRow, (typeof CONTENT)[number]>;

export interface Source {
  readonly name: string;
  /** Absolute. */
  readonly folder: string | undefined;
}
export type Sources = ReadonlyMap<number, Source>;

export async function readSources(collection: Collection, db: Db = collection.db): Promise<Sources> {
  const rows = await db.selectFrom("sources").selectAll().orderBy("key").execute();
  return new Map(
    rows.map(({ key, name, folder }) => [key, { name, folder: folder ? collection.path(folder) : undefined }]),
  );
}

/** The only folders that the collection's pictures may be read from. */
export function pictureFolders(sources: Sources): string[] {
  return [...sources.values()].flatMap(({ folder }) => folder ?? []);
}

export function isUrl(picture: string): boolean {
  return /^https?:\/\//i.test(picture);
}

/** A URL or an absolute path. */
export function pictureOf(
  { picture, sourceKey }: Pick<ItemRow, "picture" | "sourceKey">,
  sources: Sources,
): string | undefined {
  if (!picture || isUrl(picture)) return picture ?? undefined;
  const folder = sources.get(sourceKey)?.folder;
  return folder && resolve(folder, picture);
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

/** Where a reader of changes has got to. Start from `{ revision: 0, key: 0 }`, and go on from the last row read. */
export type ChangeCursor = Pick<ItemRow, "revision" | "key">;

/** The next items that were added or changed in any way, withdrawn ones included. None is ever skipped. */
export async function changedItems(db: Db, after: ChangeCursor, limit: number): Promise<ItemRow[]> {
  const items = db.selectFrom("items").selectAll().orderBy("revision").orderBy("key");
  const rest = await items.where("revision", "=", after.revision).where("key", ">", after.key).limit(limit).execute();
  return [
    ...rest,
    ...(await items
      .where("revision", ">", after.revision)
      .limit(limit - rest.length)
      .execute()),
  ];
}

export function chunks<T>(list: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(list.length / size) }, (_, at) => list.slice(at * size, (at + 1) * size));
}
