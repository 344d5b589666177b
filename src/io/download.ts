import { cachePath } from "./cache-folder.ts";
import { FileCache } from "./file-cache.ts";
import { guardedFetch } from "./guarded-fetch.ts";
import type { Runtime } from "./runtime.ts";

const MAX_DOWNLOAD_BYTES = 50e6;
// Shops replace a picture under the same URL, so a copy is not trusted for long.
const CACHE_LIMITS = { maxBytes: 2e9, maxAgeMs: 3 * 24 * 3600 * 1000 };

const caches = new Map<string, FileCache>();

/** The bytes at a picture's URL. A failure is a `FetchError` that gives the reason. */
export async function downloadPicture(
  url: string,
  runtime: Pick<Runtime, "cache" | "allowPrivateHosts" | "signal">,
): Promise<Uint8Array> {
  const cache = runtime.cache ? pictureCache() : undefined;
  // What one run was allowed to fetch from a private host must not reach a run that is not.
  const key = `${runtime.allowPrivateHosts ? "any" : "public"} ${url}`;
  const cached = await cache?.get(key);
  if (cached) return cached;
  const { body, contentType } = await guardedFetch(url, {
    allowPrivate: () => runtime.allowPrivateHosts,
    maxBytes: MAX_DOWNLOAD_BYTES,
    timeoutMs: 120_000,
    maxWaitMs: 60_000,
    signal: runtime.signal,
  });
  // A page in a picture's place is usually a passing error or a bot check, sent with status 200.
  if (!contentType.startsWith("text/html")) await cache?.set(key, body);
  return body;
}

function pictureCache(): FileCache {
  const folder = cachePath("pictures");
  const cache = caches.get(folder) ?? new FileCache(folder, CACHE_LIMITS);
  caches.set(folder, cache);
  return cache;
}
