import { readdir, rm, stat } from "node:fs/promises";
import type { Collection } from "./collection.ts";
import { UPLOADED } from "./items.ts";

const KEEP_MS = 7 * 86_400_000;

/** Removes week-old exports, and week-old uploads that nothing needs. */
export async function removeStaleFiles(collection: Collection): Promise<void> {
  for (const folder of ["exports", "uploads"]) {
    for (const name of await readdir(collection.path(folder)).catch(() => [])) {
      const path = collection.path(folder, name);
      if (Date.now() - (await stat(path)).mtimeMs >= KEEP_MS && !(await isNeeded(collection, name)))
        await rm(path, { recursive: true, force: true });
    }
  }
}

async function isNeeded({ db, scans, extensions }: Collection, upload: string): Promise<boolean> {
  const pattern = `${UPLOADED}${upload}/%`;
  // The job is asked for first: once it has ended, its items are there.
  const waiting = db
    .selectFrom("jobs")
    .select("key")
    .where("endedAt", "is", null)
    .where("input", "like", `%${upload}%`);
  const pictured = scans
    .selectFrom("items")
    .select("key")
    .where("pictureHash", "is not", null)
    .where("picture", "like", pattern);
  if ((await waiting.executeTakeFirst()) || (await pictured.limit(1).executeTakeFirst())) return true;
  return (await Promise.all(extensions.map(({ needsPicture }) => needsPicture?.(scans, pattern)))).includes(true);
}
