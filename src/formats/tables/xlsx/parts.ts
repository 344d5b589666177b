import { SaxesParser } from "saxes";
import { type Entry, fromBufferPromise, openPromise, type ZipFile } from "yauzl";
import { InputError } from "../../../catalog/errors.ts";
import { inMillions, LIMITS } from "../../limits.ts";

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Names come without their prefix, and `close` is given the text since the last tag. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes): void;
  close?(name: string, text: string): void;
}

/** Streams one XML part of a workbook. */
export type ReadPart = (path: string, visitor: XmlVisitor) => Promise<void>;

/** Lends the parts of a workbook, given its path or its bytes. */
export async function withParts<T>(
  file: string,
  zipped: string | Buffer,
  use: (read: ReadPart) => Promise<T>,
): Promise<T> {
  const zip = await (typeof zipped === "string"
    ? openPromise(zipped, { autoClose: false })
    : fromBufferPromise(zipped));
  try {
    return await use(await partReader(file, zip));
  } finally {
    zip.close();
  }
}

async function partReader(file: string, zip: ZipFile): Promise<ReadPart> {
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  let unzipped = 0;
  return async (path, visitor) => {
    const entry = entries.get(path.toLowerCase());
    if (!entry) throw new Error(`The workbook has no part ${path}.`);
    // yauzl stops a part that grows past the size that it declares.
    unzipped += entry.uncompressedSize;
    checkWorkbookSize(file, unzipped);
    const parser = parserFor(visitor);
    for await (const text of (await zip.openReadStreamPromise(entry)).setEncoding("utf8")) parser.write(text);
    parser.close();
  };
}

export function checkWorkbookSize(file: string, bytes: number): void {
  if (bytes <= LIMITS.unzippedWorkbook) return;
  throw new InputError(`the workbook unzips to over ${inMillions(LIMITS.unzippedWorkbook)} bytes. Save it as CSV.`, {
    file,
  });
}

function parserFor({ open, close }: XmlVisitor): SaxesParser {
  const parser = new SaxesParser({ position: false, forceXMLVersion: true, defaultXMLVersion: "1.0" });
  let text = "";
  let depth = 0;
  const addText = (more: string): void => {
    text += more;
  };
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) throw new Error("The XML is nested too deeply.");
    text = "";
    open?.(localName(name), attributes as Attributes);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    close?.(localName(name), text);
  });
  return parser;
}

/** The commonest names, those of a cell and its value, are too short to have a prefix. */
function localName(name: string): string {
  return name.length < 3 ? name : name.slice(name.indexOf(":") + 1);
}
