import { loadPicture, type PictureAccess } from "../signals/load-picture.ts";

const SIDE = 160;

/** A small JPEG as a data URL, or nothing when the picture cannot be read. */
export async function thumbnail(access: PictureAccess, picture: string): Promise<string | undefined> {
  const { decodePicture } = await import("../signals/decode-picture.ts");
  try {
    const decoded = await decodePicture(await loadPicture(access, picture));
    const bytes = await decoded.resize(SIDE, SIDE, { fit: "inside" }).jpeg({ quality: 72 }).toBuffer();
    return `data:image/jpeg;base64,${bytes.toString("base64")}`;
  } catch {
    access.signal?.throwIfAborted();
    return undefined;
  }
}
