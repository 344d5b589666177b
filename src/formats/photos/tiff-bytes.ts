import type { FileHandle } from "node:fs/promises";

/** Description, artist, XMP, copyright, IPTC, date taken, and Windows's title, comment, author and keywords. */
const WANTED_TAGS = new Set([0x10e, 0x13b, 0x2bc, 0x8298, 0x83bb, 0x9003, 0x9c9b, 0x9c9c, 0x9c9d, 0x9c9e]);
const EXIF_DIRECTORY = 0x8769;
const ENTRY_BYTES = 12;
const MAX_VALUE_BYTES = 16e6;

export function isTiff(head: Buffer): boolean {
  return ["II*\0", "MM\0*"].includes(head.toString("latin1", 0, 4));
}

/**
 * A TIFF's metadata can lie anywhere in a scan of hundreds of megabytes. This gives a buffer of the file's size in
 * which only the metadata is filled in; the untouched rest takes no memory.
 */
export async function readTiffMetadataBytes(file: FileHandle): Promise<Buffer> {
  const bytes = Buffer.alloc((await file.stat()).size);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const fill = async (start: number, length: number): Promise<void> => {
    if (start < bytes.length) await file.read(bytes, start, Math.min(length, bytes.length - start), start);
  };
  await fill(0, 8);
  const little = bytes[0] === 0x49;
  const fillDirectory = async (start: number, isFirst: boolean): Promise<void> => {
    if (start + 2 > bytes.length) return;
    await fill(start, 2);
    const end = Math.min(start + 2 + view.getUint16(start, little) * ENTRY_BYTES, bytes.length);
    await fill(start, end - start);
    const unread = new Set(isFirst ? [...WANTED_TAGS, EXIF_DIRECTORY] : WANTED_TAGS);
    for (let entry = start + 2; entry + ENTRY_BYTES <= end; entry += ENTRY_BYTES) {
      const tag = view.getUint16(entry, little);
      if (!unread.delete(tag)) continue;
      const offset = view.getUint32(entry + 8, little);
      // IPTC is often stored as 32-bit numbers, so a count may stand for four times as many bytes.
      const length = view.getUint32(entry + 4, little) * 4;
      await (tag === EXIF_DIRECTORY ? fillDirectory(offset, false) : fill(offset, Math.min(length, MAX_VALUE_BYTES)));
    }
  };
  if (bytes.length >= 8) await fillDirectory(view.getUint32(4, little), true);
  return bytes;
}
