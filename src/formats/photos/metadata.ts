import { extname } from "node:path";
import { InputError } from "../../catalog/errors.ts";
import { explainFileError } from "../../io/file-errors.ts";
import { readAdditions, withoutAdditions } from "./additions.ts";
import { readEmbedded } from "./embedded.ts";
import { mergeFields, type PhotoMetadata } from "./fields.ts";
import { findSidecar, readSidecarText } from "./photo-files.ts";
import { parseXmp, type XmpProperties } from "./xmp.ts";

export type { PhotoMetadata };

function isSidecar(path: string): boolean {
  return extname(path).toLowerCase() === ".xmp";
}

/** What people have said of a photo, given as its bytes, its path (with any sidecar) or a sidecar's path. */
export async function readPhotoMetadata(photo: string | Uint8Array): Promise<PhotoMetadata> {
  if (typeof photo !== "string") return readPhoto(photo, undefined);
  return readPhoto(photo, isSidecar(photo) ? photo : await findSidecar(photo));
}

export async function readPhoto(photo: string | Uint8Array, sidecar: string | undefined): Promise<PhotoMetadata> {
  const [embedded, beside] = await Promise.all([
    readEmbedded(photo === sidecar ? new Uint8Array() : photo),
    sidecar === undefined ? [] : readSidecar(sidecar),
  ]).catch((cause: NodeJS.ErrnoException) => {
    throw explainFileError(cause, cause.path ?? "", "read");
  });
  const xmp = new Map([...embedded.xmp, ...beside]);
  return withoutAdditions(mergeFields(xmp, embedded), readAdditions(xmp));
}

async function readSidecar(file: string): Promise<XmpProperties> {
  const xml = await readSidecarText(file);
  if (!xml) return new Map();
  const { properties, fault } = parseXmp(xml);
  if (fault) throw new InputError(`the sidecar is not valid XML (${fault}). Mend or remove it.`, { file });
  return properties;
}
