import { Collection, type CollectionOptions } from "../collection/collection.ts";
import type { Extension } from "../collection/extension.ts";
import { ARCHIVE } from "./extension.ts";

export const EXTENSIONS: readonly Extension[] = [ARCHIVE];

/** Opens a collection with all its parts. The caller closes it. */
export function openCollection(options: CollectionOptions = {}): Promise<Collection> {
  return Collection.open(options, EXTENSIONS);
}

export async function withCollection<T>(
  options: CollectionOptions,
  work: (collection: Collection) => Promise<T>,
): Promise<T> {
  const collection = await openCollection(options);
  try {
    return await work(collection);
  } finally {
    await collection.close();
  }
}
