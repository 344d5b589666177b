import { readdir, rm, stat } from "node:fs/promises";
import type { Collection } from "./collection.ts";
import { UPLOADED } from "./items.ts";

const KEEP_MS = 7 * 86_400_000;

/** Removes week-old exports, and week-old uploads that hold no item's picture. */
export async function removeStaleFiles(collection: Collection): Promise<void> {
  for (const folder of ["exports", "uploads"]) {
    for (const name of await readdir(collection.path(folder)).catch(() => [])) {
      const path = collection.path(folder, name);
      if (Date.now() - (await stat(path)).mtimeMs < KEEP_MS) continue;
      const pictured = collection.scans
        .selectFrom("items")
        .select("key")
        .where("pictureHash", "is not", null)
        .where("picture", "like", `${UPLOADED}${name}/%`);
      const waiting = collection.db
        .selectFrom("jobs")
        .select("key")
        .where("endedAt", "is", null)
        .where("input", "like", `%${name}%`);
      if (!(await pictured.limit(1).executeTakeFirst()) && !(await waiting.executeTakeFirst()))
        await rm(path, { recursive: true, force: true });
    }
  }
}
