import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { InputError, isInputError } from "../../catalog/errors.ts";
import type { Runtime } from "../../io/runtime.ts";
import { PICTURE_SIZE } from "../encoder-specs.ts";
import type { EncoderSpec } from "../features.ts";
import { type EncoderKind, readConfig } from "./checkpoint.ts";
import { folderRevision } from "./folder-checkpoint.ts";
import { hubCheckpoint, hubRevision, isHubName } from "./hub-checkpoint.ts";
import type { LocalEncoder } from "./local-encoder.ts";

/** The spec of the folder or hub repository that the user named. */
export async function namedEncoder(kind: EncoderKind, name: string, runtime: Runtime): Promise<EncoderSpec> {
  const isFolder = existsSync(name);
  if (!isFolder && !isHubName(name)) {
    throw new InputError(`The ${kind} encoder "${name}" is neither a folder nor a hub name such as owner/model.`);
  }
  const found = await (isFolder ? folderRevision(kind, resolve(name)) : hubRevision(name, runtime)).catch((error) => {
    throw unavailable(kind, name, error, runtime);
  });
  return { ...found, precision: "int8", ...(kind === "picture" && { size: PICTURE_SIZE }) };
}

/** Finds the spec's checkpoint: in the folder that the user named, in its own folder, in the cache or on the hub. */
export async function locateEncoder(
  kind: EncoderKind,
  spec: EncoderSpec,
  named: string | undefined,
  runtime: Runtime,
): Promise<LocalEncoder> {
  try {
    const found = (folder: string): LocalEncoder => ({ kind, spec, folder, config: readConfig(folder, kind) });
    const folders = [named, isAbsolute(spec.name) ? spec.name : undefined];
    for (const folder of folders) {
      if (!folder || !existsSync(folder)) continue;
      if ((await folderRevision(kind, resolve(folder))).revision === spec.revision) {
        return found(resolve(folder));
      }
      if (folder === spec.name) throw new Error("its files have changed since training");
    }
    return found(await hubCheckpoint(kind, spec, runtime));
  } catch (error) {
    throw unavailable(kind, spec.name, error, runtime);
  }
}

function unavailable(kind: EncoderKind, name: string, cause: unknown, runtime: Runtime): unknown {
  runtime.signal?.throwIfAborted();
  if (isInputError(cause)) return cause;
  const remedy = isAbsolute(name)
    ? "Train again"
    : "Run once with a connection to the hub, set HF_ENDPOINT to a mirror";
  const reason = (cause as Error).message;
  return new InputError(
    `The ${kind} encoder ${name} is not available (${reason}). ${remedy}, or give a folder with its files as --${kind}-encoder DIR.`,
    undefined,
    { cause },
  );
}
