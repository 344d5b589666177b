import { resolve } from "node:path";
import ExifReader, { type ExpandedTags } from "exifreader";
import { readWithoutPixels } from "./without-pixels.ts";
import { parseXmp, type XmpProperties } from "./xmp.ts";

const EXIF_TAGS = [
  ...["ImageDescription", "Artist", "Copyright", "DateTimeOriginal"],
  ...["XPTitle", "XPComment", "XPAuthor", "XPKeywords"],
];
/** ExifReader's descriptions of these lose the code, and garble a date that has hyphens. */
const CODED_TAGS = ["Subject Reference", "Date Created"];
/** libpng stores XMP in a Latin-1 text chunk of this name, where ExifReader does not know it for XMP. */
const PNG_XMP = "XML:com.adobe.xmp";

interface Tag {
  readonly value: number[];
  readonly description: unknown;
}

/** The three blocks of metadata in a photo. IPTC and EXIF values go by ExifReader's names for them. */
export interface EmbeddedBlocks {
  readonly xmp: XmpProperties;
  readonly iptc: (name: string) => string[];
  readonly exif: (name: string) => string[];
}

/** Reads only as much of a file as its metadata takes. A broken block is empty, and does not hide the others. */
export async function readEmbedded(photo: string | Uint8Array): Promise<EmbeddedBlocks> {
  const packets: string[] = [];
  const options = {
    expanded: true,
    includeTags: { exif: EXIF_TAGS, iptc: true, xmp: true, png: [PNG_XMP] as string[] },
    // ExifReader drops XMP namespaces, which merges properties of one name, so it only hands the packets over.
    domParser: {
      parseFromString: (xml: string): Document => {
        packets.push(xml);
        return { childNodes: [], getElementsByTagName: () => [] } as unknown as Document;
      },
    },
  } as const;
  const source = typeof photo === "string" ? (readWithoutPixels(photo) ?? resolve(photo)) : photo;
  const load = async (): Promise<ExpandedTags> =>
    typeof source === "string"
      ? ExifReader.load(source, { ...options, length: "auto", includeOffsets: true })
      : ExifReader.load(source, { ...options, async: true });
  const tags = await load().catch((): ExpandedTags => ({}));
  for (const text of texts(tags.png, PNG_XMP)) packets.push(Buffer.from(text, "latin1").toString());
  return {
    xmp: new Map([...new Set(packets)].flatMap((packet) => [...parseXmp(packet).properties])),
    iptc: (name) => texts(tags.iptc, name),
    exif: (name) => texts(tags.exif, name),
  };
}

function texts(group: object | undefined, name: string): string[] {
  const tags = (group as Record<string, Tag | Tag[]> | undefined)?.[name] ?? [];
  const text = ({ value, description }: Tag): string =>
    CODED_TAGS.includes(name) ? Buffer.from(value).toString("latin1") : String(description);
  return [tags].flat().flatMap((tag) => text(tag).replaceAll("\0", "").trim() || []);
}
