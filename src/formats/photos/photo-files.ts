import { readdir, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { explainFileError } from "../../io/file-errors.ts";
import { openBytes } from "../source.ts";
import { readWholeText } from "../whole-text.ts";

const PHOTO_EXTENSIONS = [".jpg", ".jpeg", ".png", ".webp", ".avif", ".gif", ".tif", ".tiff", ".heic", ".heif"];
/** Hidden files, and the thumbnails and deleted files that network drives keep beside the photos. */
const SKIPPED = /^(\.|@eaDir$|#recycle$|\$RECYCLE\.BIN$|__MACOSX$)/;
const MAX_SIDECAR_CHARACTERS = 16e6;

export function hasPhotoExtension(name: string): boolean {
  return PHOTO_EXTENSIONS.includes(extname(name).toLowerCase());
}

/** The files in a folder and under it, as sorted relative paths with `/`. Links to folders are not followed. */
export async function listFiles(folder: string, under = ""): Promise<string[]> {
  const entries = await readdir(join(folder, under), { withFileTypes: true }).catch((error) => {
    throw explainFileError(error, join(folder, under), "read");
  });
  const files: string[][] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (SKIPPED.test(entry.name)) continue;
    if (entry.isDirectory()) files.push(await listFiles(folder, `${under}${entry.name}/`));
    else if (entry.isFile() || entry.isSymbolicLink()) files.push([under + entry.name]);
  }
  return files.flat();
}

function stem(photo: string): string {
  return photo.slice(0, photo.length - extname(photo).length);
}

/** `a.jpg.xmp`, as darktable and digiKam name a sidecar, then Adobe's `a.xmp`. */
export function sidecarNames(photo: string): string[] {
  return [`${photo}.xmp`, `${photo}.XMP`, `${stem(photo)}.xmp`, `${stem(photo)}.XMP`];
}

export async function findSidecar(photo: string): Promise<string | undefined> {
  const names = sidecarNames(photo);
  const found = await Promise.all(names.map((name) => stat(name).catch(() => undefined)));
  return names.find((_, at) => found[at]?.isFile());
}

/** Whether `a.xmp` serves `a.png` as well as `a.jpg`. */
export async function isShared(sidecar: string, photo: string): Promise<boolean> {
  if (stem(sidecar) === photo) return false;
  const others = PHOTO_EXTENSIONS.filter((extension) => extension !== extname(photo).toLowerCase())
    .flatMap((extension) => [extension, extension.toUpperCase()])
    .map((extension) => stat(stem(photo) + extension));
  return (await Promise.allSettled(others)).some(({ status }) => status === "fulfilled");
}

export async function readSidecarText(file: string): Promise<string> {
  return (await readWholeText(await openBytes(file), MAX_SIDECAR_CHARACTERS)).trim();
}
