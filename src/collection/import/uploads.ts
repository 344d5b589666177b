import { randomUUID } from "node:crypto";
import { mkdir, readdir } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { InputError } from "../../catalog/errors.ts";
import { hasPhotoExtension } from "../../formats/photos/photo-files.ts";
import { openOutput } from "../../io/atomic-file.ts";
import type { Collection } from "../collection.ts";
import { ConflictError, found } from "../errors.ts";

/** Stores a file of an upload. `name` is someone else's text, and must stay inside the upload. */
export async function saveUpload(
  collection: Collection,
  upload: string,
  name: string,
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<void> {
  const parts = name.split(/[/\\]/).filter(Boolean);
  if (
    parts.length === 0 ||
    parts.length > 20 ||
    parts.some((part) => /^\.\.?$|\p{Cc}/u.test(part) || Buffer.byteLength(part) > 200)
  ) {
    throw new InputError(`${JSON.stringify(name)} is not a name that a file can have here.`);
  }
  // Stored items point at these files, so they must not change under them.
  if (
    await collection.db
      .selectFrom("imports")
      .select("key")
      .where("file", "like", `uploads/${upload}%`)
      .executeTakeFirst()
  ) {
    throw new ConflictError("This upload has been imported. Start a new one.");
  }
  const path = collection.path("uploads", upload, ...parts);
  await mkdir(dirname(path), { recursive: true }).catch(() =>
    Promise.reject(new InputError(`A file is in the way of ${JSON.stringify(name)}.`)),
  );
  const output = await openOutput(path);
  try {
    for await (const chunk of bytes) await output.write(chunk);
    await output.close();
  } finally {
    await output.abort();
  }
}

/** Keeps a stream as an upload, because an import reads its file more than once. */
export async function spool(
  collection: Collection,
  name: string,
  bytes: Parameters<typeof saveUpload>[3],
): Promise<string> {
  const upload = randomUUID();
  await saveUpload(collection, upload, name, bytes);
  return uploadedFile(collection, upload);
}

/** An upload's one file that is not a photo, or its folder when there is none. Within the data folder. */
export async function uploadedFile(collection: Collection, upload: string): Promise<string> {
  const folder = collection.path("uploads", upload);
  const entries = found(
    await readdir(folder, { recursive: true, withFileTypes: true }).catch(() => undefined),
    "upload",
  );
  const files = entries.filter(
    (entry) => entry.isFile() && !/^\.|\.xmp$|^(thumbs\.db|desktop\.ini)$/i.test(entry.name),
  );
  const others = files.filter(({ name }) => !hasPhotoExtension(name));
  const tables =
    others.length < files.length ? others.filter(({ name }) => /\.(csv|tsv|xlsx|jsonl|xml|gz)$/i.test(name)) : others;
  if (tables.length > 1)
    throw new InputError(`Upload one catalogue at a time. This has "${tables[0].name}" and "${tables[1].name}".`);
  return relative(collection.folder, tables[0] ? join(tables[0].parentPath, tables[0].name) : folder).replaceAll(
    "\\",
    "/",
  );
}
