import { join } from "node:path";
import envPaths from "env-paths";

/** A path under `SHELFMARK_CACHE`, or else under the system's cache folder for this user. */
export function cachePath(...names: string[]): string {
  return join(process.env.SHELFMARK_CACHE || envPaths("shelfmark", { suffix: "" }).cache, ...names);
}
