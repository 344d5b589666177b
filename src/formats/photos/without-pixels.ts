import { closeSync, openSync, readSync } from "node:fs";

const MAX_BYTES = 32e6;
const MAX_CHUNKS = 200_000;
/** Description, artist, XMP, copyright, IPTC, date taken, and Windows's title, comment, author and keywords. */
const TIFF_TAGS = [0x10e, 0x13b, 0x2bc, 0x8298, 0x83bb, 0x9003, 0x9c9b, 0x9c9c, 0x9c9d, 0x9c9e];
const EXIF_DIRECTORY = 0x8769;
const TIFF_LONG = 4;
const ENTRY_BYTES = 12;

/** Gives fewer bytes than were asked for at the end of the file, and none once `MAX_BYTES` are spent. */
type Read = (start: number, length: number) => Buffer;

/**
 * PNG, WebP and TIFF may keep their metadata after hundreds of megabytes of pixels, where ExifReader reads everything
 * or misses it. This gives such a file with only its metadata left, and nothing for any other format.
 */
export function readWithoutPixels(path: string): Buffer | undefined {
  const file = openSync(path, "r");
  let left = MAX_BYTES;
  // A large PNG has thousands of chunks, and an asynchronous read of each header would cost more than reading it all.
  const read: Read = (start, length) => {
    const bytes = Buffer.allocUnsafe(length <= left ? length : 0);
    left -= bytes.length;
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  };
  try {
    const head = read(0, 12);
    const magic = head.toString("latin1");
    if (head.length < 12) return undefined;
    if (magic.startsWith("\x89PNG")) return Buffer.concat([head.subarray(0, 8), ...chunks(read, PNG)]);
    if (/^RIFF.{4}WEBP/s.test(magic)) return Buffer.concat([head, ...chunks(read, WEBP)]);
    return ["II*\0", "MM\0*"].includes(magic.slice(0, 4)) ? tiff(read, head) : undefined;
  } finally {
    closeSync(file);
  }
}

interface ChunkFormat {
  readonly first: number;
  readonly wanted: RegExp;
  /** A chunk's type and whole size, from its first eight bytes. */
  describe(header: Buffer): [type: string, size: number];
}

const PNG: ChunkFormat = {
  first: 8,
  wanted: /IHDR|[tiz][ET]Xt|eXIf|IEND/,
  describe: (header) => [header.toString("latin1", 4), 12 + header.readUInt32BE(0)],
};

const WEBP: ChunkFormat = {
  first: 12,
  wanted: /VP8X|EXIF|XMP /,
  describe: (header) => [header.toString("latin1", 0, 4), 8 + 2 * Math.ceil(header.readUInt32LE(4) / 2)],
};

function chunks(read: Read, { first, wanted, describe }: ChunkFormat): Buffer[] {
  const kept: Buffer[] = [];
  for (let start = first, count = 0; count < MAX_CHUNKS; count++) {
    const header = read(start, 8);
    if (header.length < 8) break;
    const [type, size] = describe(header);
    if (wanted.test(type)) kept.push(read(start, size));
    start += size;
  }
  return kept;
}

/** A TIFF with one directory that holds the wanted entries, followed by their values. */
function tiff(read: Read, head: Buffer): Buffer {
  const little = head[0] === 0x49;
  const view = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const directory = (start: number): Map<number, Buffer> => {
    const count = read(start, 2);
    const bytes = read(start + 2, count.length === 2 ? view(count).getUint16(0, little) * ENTRY_BYTES : 0);
    const entries = new Map<number, Buffer>();
    for (let at = 0; at + ENTRY_BYTES <= bytes.length; at += ENTRY_BYTES) {
      entries.set(view(bytes).getUint16(at, little), bytes.subarray(at, at + ENTRY_BYTES));
    }
    return entries;
  };
  const main = directory(view(head).getUint32(4, little));
  const pointer = main.get(EXIF_DIRECTORY);
  const exif = pointer && directory(view(pointer).getUint32(8, little));
  const entries = TIFF_TAGS.flatMap((tag) => main.get(tag) ?? exif?.get(tag) ?? []);

  const header = Buffer.concat([head.subarray(0, 4)], 10);
  view(header).setUint32(4, 8, little);
  view(header).setUint16(8, entries.length, little);
  let end = header.length + entries.length * ENTRY_BYTES + 4;
  const values = entries.map(view).flatMap((entry) => {
    const size = entry.getUint32(4, little) * (entry.getUint16(2, little) === TIFF_LONG ? 4 : 1);
    if (size <= 4) return [];
    const value = read(entry.getUint32(8, little), size);
    entry.setUint32(8, end, little);
    end += value.length;
    return value;
  });
  return Buffer.concat([header, ...entries, Buffer.alloc(4), ...values]);
}
