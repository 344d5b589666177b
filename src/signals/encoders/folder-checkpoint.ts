import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../../catalog/errors.ts";
import { cachePath } from "../../io/cache-folder.ts";
import { DIGESTS, PINNED } from "../encoder-specs.ts";
import type { EncoderSpec } from "../features.ts";
import { type EncoderKind, FILES, OPTIONAL_FILES, readConfig } from "./checkpoint.ts";

/** A folder's revision is a digest of its files. A copy of a pinned encoder is that encoder, wherever it lies. */
export async function folderRevision(
  kind: EncoderKind,
  folder: string,
): Promise<Pick<EncoderSpec, "name" | "revision">> {
  readConfig(folder, kind);
  const names = FILES[kind].filter((name) => existsSync(join(folder, name)));
  const missing = FILES[kind].find((name) => !names.includes(name) && !OPTIONAL_FILES.includes(name));
  if (missing) throw new InputError(`${folder} cannot be the ${kind} encoder: it has no ${missing}.`);
  const digests = await Promise.all(names.map((name) => fileDigest(join(folder, name))));
  const pinned = PINNED.find(({ revision }) =>
    names.every((name, at) => DIGESTS.get(revision)?.[name] === digests[at]),
  );
  if (pinned) return { name: pinned.name, revision: pinned.revision };
  return { name: folder, revision: createHash("sha256").update(digests.join()).digest("hex") };
}

/** Remembered until the file changes: hashing large weights would take longer than a small run. */
async function fileDigest(file: string): Promise<string> {
  const { size, mtimeMs, ctimeMs } = await stat(file);
  const note = cachePath("digests", createHash("sha256").update([file, size, mtimeMs, ctimeMs].join()).digest("hex"));
  const noted = await readFile(note, "utf8").catch(() => "");
  if (noted.length === 64) return noted;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk);
  const digest = hash.digest("hex");
  await mkdir(dirname(note), { recursive: true })
    .then(() => writeFile(note, digest))
    .catch(() => {});
  return digest;
}
