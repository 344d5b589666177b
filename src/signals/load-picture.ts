import { readFileSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { InputError } from "../catalog/errors.ts";
import { confine } from "../io/confine.ts";
import type { Runtime } from "../io/runtime.ts";

export type PictureAccess = Pick<Runtime, "pictureFolders" | "cache" | "allowPrivateHosts" | "signal">;

const MAX_PICTURE_BYTES = 500e6;
/** A smaller file is read in less time than it takes to ask another thread, which `readFile` does four times. */
const SMALL_BYTES = 256e3;

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such file",
  EACCES: "permission to read it is denied",
};

export function isUrl(picture: string): boolean {
  return /^https?:\/\//i.test(picture);
}

/**
 * The bytes of an item's picture. A path must lie in one of the picture folders, after following links, and a URL
 * must pass the downloader's guards. A failure is an `InputError` whose message is a short reason.
 * `makeRoom` may hold back the reading of a file, whose size it is given.
 */
export async function loadPicture(
  access: PictureAccess,
  picture: string,
  makeRoom?: (bytes: number) => Promise<void>,
): Promise<Uint8Array> {
  try {
    if (isUrl(picture)) return await (await import("../io/download.ts")).downloadPicture(picture, access);
    const file = await confine(picture, access.pictureFolders);
    const found = await stat(file);
    // Reading a pipe or a device would never end.
    if (!found.isFile()) throw new Error("it is not a file");
    if (found.size > MAX_PICTURE_BYTES) throw new Error(`it is larger than ${MAX_PICTURE_BYTES / 1e6} MB`);
    await makeRoom?.(found.size);
    return found.size < SMALL_BYTES ? readFileSync(file) : await readFile(file);
  } catch (cause) {
    access.signal?.throwIfAborted();
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new InputError(REASONS[code] ?? message, undefined, { cause });
  }
}
