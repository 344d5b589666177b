import { rm } from "node:fs/promises";
import type { Model } from "../../tasks/model.ts";
import { loadModel } from "../../tasks/model-file.ts";
import type { Collection } from "../collection.ts";

// A backup or a slow worker may still be reading the ones before the current.
const KEPT_FILES = 3;

export interface StoredModel {
  readonly key: number;
  readonly model: Model;
  /** By the index of a category in the model's taxonomy. */
  readonly categoryKeys: readonly number[];
}

const loaded = new WeakMap<Collection, { key: number; stored: Promise<StoredModel> }>();

/** The newest model: the same object until there is a newer one. */
export async function currentModel(collection: Collection): Promise<StoredModel | undefined> {
  const models = collection.db.selectFrom("models");
  const newest = await models.select(["key", "file"]).orderBy("key", "desc").limit(1).executeTakeFirst();
  if (!newest) return undefined;
  const { key, file } = newest;
  const known = loaded.get(collection);
  if (known?.key === key) return known.stored;
  const stored = Promise.all([
    loadModel(collection.path(file)),
    models.select("categoryKeys").where("key", "=", key).executeTakeFirstOrThrow(),
  ]).then(([model, { categoryKeys }]) => ({ key, model, categoryKeys: JSON.parse(categoryKeys) }));
  loaded.set(collection, { key, stored });
  stored.catch(() => loaded.delete(collection));
  return stored;
}

export async function removeOldModelFiles(collection: Collection): Promise<void> {
  const old = await collection.db
    .selectFrom("models")
    .select("file")
    .orderBy("key", "desc")
    .limit(10)
    .offset(KEPT_FILES)
    .execute();
  for (const { file } of old) await rm(collection.path(file), { force: true });
}
