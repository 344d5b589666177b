import { newsCode } from "../taxonomy/iptc.ts";
import type { EmbeddedBlocks } from "./embedded.ts";
import type { XmpName, XmpProperties } from "./xmp.ts";

export const TOPIC_IDS = "Iptc4xmpExt:AboutCvTerm/Iptc4xmpExt:CvTermId";
/** What cameras write when nobody has typed a caption. */
const CAMERA_CAPTION = /^([A-Z ]*DIGITAL CAMERA|SONY DSC|SAMSUNG( CSC| CAMERA PICTURES)?|default|DCIM[\\/].*)$/;

export interface PhotoMetadata {
  readonly headline?: string;
  readonly caption?: string;
  readonly keywords: readonly string[];
  /** With `|` between levels. */
  readonly hierarchicalKeywords: readonly string[];
  readonly creator: readonly string[];
  /** The day as written, with no time-zone shift: `1941-10-07`, or `1941-10` or `1941` when no more is known. */
  readonly date?: string;
  readonly place?: string;
  readonly credit?: string;
  readonly copyright?: string;
  readonly usageTerms?: string;
  /** The ids of its subjects: `medtop:…` for a Media Topic, `subj:…` for a Subject Code, any other as written. */
  readonly topics: readonly string[];
}

/** Takes each field from the first block that has it: XMP, then IPTC, then EXIF. */
export function mergeFields(properties: XmpProperties, { iptc, exif }: Omit<EmbeddedBlocks, "xmp">): PhotoMetadata {
  const xmp = (name: XmpName): readonly string[] => properties.get(name) ?? [];
  const windowsList = (name: string): string[] => exif(name).flatMap((list) => list.split(/\s*;\s*/).filter(Boolean));
  const captions = [...xmp("dc:description"), ...iptc("Caption/Abstract"), ...exif("ImageDescription")];
  const location = (name: XmpName): string =>
    place(["Sublocation", "City", "ProvinceState", "CountryName"].map((part) => xmp(`${name}/Iptc4xmpExt:${part}`)));
  return {
    headline: first(
      xmp("photoshop:Headline"),
      iptc("Headline"),
      xmp("dc:title"),
      iptc("Object Name"),
      exif("XPTitle"),
    )[0],
    caption: [...captions, ...exif("XPComment")].find((caption) => !CAMERA_CAPTION.test(caption)),
    keywords: first(xmp("dc:subject"), iptc("Keywords"), windowsList("XPKeywords")),
    hierarchicalKeywords: xmp("lr:hierarchicalSubject"),
    creator: first(xmp("dc:creator"), iptc("By-line"), exif("Artist"), windowsList("XPAuthor")),
    date: [
      ...xmp("photoshop:DateCreated"),
      ...iptc("Date Created"),
      ...xmp("exif:DateTimeOriginal"),
      ...exif("DateTimeOriginal"),
      ...xmp("xmp:CreateDate"),
    ].flatMap(day)[0],
    place:
      place([xmp("Iptc4xmpCore:Location"), xmp("photoshop:City"), xmp("photoshop:State"), xmp("photoshop:Country")]) ||
      location("Iptc4xmpExt:LocationShown") ||
      location("Iptc4xmpExt:LocationCreated") ||
      place(["Sub-location", "City", "Province/State", "Country/Primary Location Name"].map(iptc)) ||
      undefined,
    credit: first(xmp("photoshop:Credit"), iptc("Credit"))[0],
    copyright: first(xmp("dc:rights"), iptc("Copyright Notice"), exif("Copyright"))[0],
    usageTerms: xmp("xmpRights:UsageTerms")[0],
    topics: [
      ...new Set([
        ...xmp(TOPIC_IDS).map(topicId),
        ...first(xmp("Iptc4xmpCore:SubjectCode"), iptc("Subject Reference")).flatMap(subjectCode),
      ]),
    ],
  };
}

export function topicId(written: string): string {
  return newsCode(written) ?? written;
}

function first(...choices: (readonly string[])[]): readonly string[] {
  return choices.find((values) => values.length > 0) ?? [];
}

function place(parts: (readonly string[])[]): string {
  return [...new Set(parts.flatMap((values) => values[0] ?? []))].join(", ");
}

/** IPTC and EXIF write zeros for the parts that are unknown. */
function day(written: string): string[] {
  const parts = /^(\d{4})(?:[-:/]?(\d\d)(?:[-:/]?(\d\d))?)?/.exec(written)?.slice(1) ?? [];
  const unknown = parts.findIndex((part, at) => !(Number(part) > 0 && Number(part) <= [9999, 12, 31][at]));
  const known = unknown < 0 ? parts : parts.slice(0, unknown);
  return known.length > 0 ? [known.join("-")] : [];
}

/** The field holds `04001000` or `IPTC:04001000:…`. Some tools put Media Topics there, whose own numbers start at 2. */
function subjectCode(written: string): string[] {
  const digits = /^(?:IPTC:)?(\d{8})\b/.exec(written)?.[1];
  const code = digits ? `${digits.startsWith("2000") ? "medtop" : "subj"}:${digits}` : newsCode(written);
  return code ? [code] : [];
}
