import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cachePath } from "../../io/cache-folder.ts";
import type { Runtime } from "../../io/runtime.ts";
import { DIGESTS, PINNED } from "../encoder-specs.ts";
import type { EncoderSpec } from "../features.ts";
import { type EncoderKind, FILES, OPTIONAL_FILES, readConfig } from "./checkpoint.ts";

const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;
const COMMIT = /^[0-9a-f]{40}$/;

export function isHubName(name: string): boolean {
  return REPOSITORY.test(name.split("@")[0]);
}

function repositoryFolder(repository: string): string {
  // A model file names its encoders, and may come from anyone.
  if (!REPOSITORY.test(repository)) throw new Error("there is no such folder");
  return cachePath("encoders", repository.replace("/", "--"));
}

/** The commit of `owner/model` or `owner/model@revision`. The hub is asked once, so that results stay the same. */
export async function hubRevision(name: string, runtime: Runtime): Promise<Pick<EncoderSpec, "name" | "revision">> {
  const pinned = PINNED.find((spec) => spec.name === name);
  const [repository, reference = pinned?.revision ?? "main"] = name.split("@");
  if (COMMIT.test(reference)) return { name: repository, revision: reference };
  const note = join(repositoryFolder(repository), `${encodeURIComponent(reference)}.commit`);
  let revision = await readFile(note, "utf8").catch(() => "");
  if (!COMMIT.test(revision)) {
    revision = await (await import("./hub.ts")).resolveRevision(repository, reference, runtime);
    await mkdir(dirname(note), { recursive: true });
    await writeFile(note, revision);
  }
  return { name: repository, revision };
}

/** The checkpoint's folder in the cache, downloaded if need be. */
export async function hubCheckpoint(kind: EncoderKind, spec: EncoderSpec, runtime: Runtime): Promise<string> {
  const { name: repository, revision } = spec;
  const folder = join(repositoryFolder(repository), revision);
  if (!COMMIT.test(revision)) throw new Error("its revision is not a commit");
  // The weights come last, so they stand for the rest.
  if (existsSync(join(folder, "model.safetensors"))) return folder;
  const { download } = await import("./hub.ts");
  for (const name of FILES[kind]) {
    const sha256 = DIGESTS.get(revision)?.[name];
    if (name === "model.safetensors")
      runtime.notice(`Downloading the ${kind} encoder ${repository}. This happens once.`);
    const found = await download({ repository, revision, name, sha256 }, join(folder, name), runtime);
    if (!found && (sha256 || !OPTIONAL_FILES.includes(name))) throw new Error(`the hub has no ${name} for it`);
    if (name === "config.json") readConfig(folder, kind, repository);
  }
  return folder;
}
