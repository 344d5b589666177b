import pLimit from "p-limit";
import { FileCache } from "../io/file-cache.ts";
import type { Collection } from "./collection.ts";

const MAX_BYTES = { staff: 2e9, archive: 4e9 };
const MAX_AGE_MS = 30 * 86_400_000;

const caches = new Map<string, FileCache>();
// Leaves threads of libuv's pool free for sign-ins and files while a page of pictures is made.
const rendering = pLimit(2);
const loading = pLimit(16);

/** A scaled picture, made once and kept in the data folder, where every server finds it. */
export async function cachedPreview(
  collection: Collection,
  shelf: keyof typeof MAX_BYTES,
  name: string,
  load: () => Promise<Uint8Array>,
  render: (original: Uint8Array) => Promise<Buffer>,
): Promise<Uint8Array> {
  const folder = collection.path("previews", shelf);
  const cache = caches.get(folder) ?? new FileCache(folder, { maxBytes: MAX_BYTES[shelf], maxAgeMs: MAX_AGE_MS });
  caches.set(folder, cache);
  const known = await cache.get(name);
  if (known) return known;
  const preview = await loading(async () => rendering(render, await load()));
  await cache.set(name, preview);
  return preview;
}
