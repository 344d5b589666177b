import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { decode, ExtensionCodec, encode } from "@msgpack/msgpack";
import { InputError } from "../catalog/errors.ts";
import { Taxonomy, type TaxonomyData } from "../catalog/taxonomy.ts";
import { writeFileAtomically } from "../io/atomic-file.ts";
import { explainFileError } from "../io/file-errors.ts";
import { METHODS } from "../methods/registry.ts";
import type { Model } from "./model.ts";

// The magic, a little-endian version, the SHA-256 of the body, then the body as MessagePack.
export const MODEL_MAGIC = "SHELFMARK\0\r\n";
const VERSION = 1;
const CHECKSUM_AT = MODEL_MAGIC.length + 4;
const BODY_AT = CHECKSUM_AT + 32;

// The position in this list is the extension type in the file: add only at the end.
const ARRAY_KINDS = [Float32Array, Float64Array, Int32Array, Uint32Array, Int16Array, Uint16Array, Int8Array];

const extensionCodec = new ExtensionCodec();
for (const [type, kind] of ARRAY_KINDS.entries()) {
  extensionCodec.register({
    type,
    encode: (value) =>
      value instanceof kind ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : null,
    // Shared, so that worker threads get a model's arrays without a copy.
    decode: (bytes) => {
      const buffer = new SharedArrayBuffer(bytes.length);
      new Uint8Array(buffer).set(bytes);
      return new kind(buffer as unknown as ArrayBuffer);
    },
  });
}

function checksum(body: Uint8Array): Buffer {
  return createHash("sha256").update(body).digest();
}

export function encodeModel(model: Model): Buffer {
  const body = encode({ ...model, taxonomy: model.taxonomy.data }, { extensionCodec, ignoreUndefined: true });
  const version = Buffer.alloc(4);
  version.writeUInt32LE(VERSION);
  return Buffer.concat([Buffer.from(MODEL_MAGIC), version, checksum(body), body]);
}

/** `file` names the bytes in errors. */
export function decodeModel(data: Uint8Array, file = "the model"): Model {
  const bytes = Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  if (bytes.toString("latin1", 0, MODEL_MAGIC.length) !== MODEL_MAGIC) {
    throw new InputError("this is not a Shelfmark model. Make one with `shelfmark train`.", { file });
  }
  const version = bytes.length < BODY_AT ? 0 : bytes.readUInt32LE(MODEL_MAGIC.length);
  if (version > VERSION) {
    throw new InputError(
      `this model has format ${version}, and this Shelfmark reads up to ${VERSION}. Upgrade Shelfmark to use it.`,
      { file },
    );
  }
  const body = bytes.subarray(BODY_AT);
  if (version === 0 || !checksum(body).equals(bytes.subarray(CHECKSUM_AT, BODY_AT))) {
    throw new InputError("this model is damaged or cut short. Copy it again, or train it again.", { file });
  }
  const stored = decode(body, { extensionCodec }) as Omit<Model, "taxonomy"> & { taxonomy: TaxonomyData };
  if (!Object.hasOwn(METHODS, stored.method)) {
    throw new InputError(
      `this model's method, "${stored.method}", is newer than this Shelfmark. Upgrade Shelfmark to use it.`,
      { file },
    );
  }
  return { ...stored, taxonomy: new Taxonomy(stored.taxonomy) };
}

export async function saveModel(model: Model, file: string): Promise<void> {
  await writeFileAtomically(file, encodeModel(model));
}

/** A model that is given in place of its file is returned as it is. */
export async function loadModel(file: string | Model): Promise<Model> {
  if (typeof file !== "string") return file;
  const bytes = await readFile(file).catch((error) => Promise.reject(explainFileError(error, file, "read")));
  return decodeModel(bytes, file);
}
