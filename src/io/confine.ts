import { realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";

const OUTSIDE = "it lies outside the catalogue's folder; name the folder that holds it with --images DIR";

/** Where a path leads, which must be in one of the folders, if any are given. An error's message is a short reason. */
export async function confine(path: string, folders: readonly string[] | undefined): Promise<string> {
  if (!folders) return path;
  const real = await realpath(path).catch((error) => {
    // Whether a file outside the folders exists is not for a feed to learn.
    throw folders.some((folder) => holds(resolve(folder), resolve(path))) ? error : new Error(OUTSIDE);
  });
  // A real path passes through no link, so a folder that holds it as written is real too.
  if (folders.some((folder) => holds(resolve(folder), real))) return real;
  for (const folder of folders) if (holds(await realpath(folder).catch(() => resolve(folder)), real)) return real;
  throw new Error(OUTSIDE);
}

function holds(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== "..";
}
