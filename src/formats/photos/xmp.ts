import { SaxesParser } from "saxes";
import { LIMITS } from "../limits.ts";

/** By their usual prefixes. A file may use any other prefix for them. */
export const NAMESPACES = {
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
  dc: "http://purl.org/dc/elements/1.1/",
  xmp: "http://ns.adobe.com/xap/1.0/",
  xmpRights: "http://ns.adobe.com/xap/1.0/rights/",
  exif: "http://ns.adobe.com/exif/1.0/",
  photoshop: "http://ns.adobe.com/photoshop/1.0/",
  lr: "http://ns.adobe.com/lightroom/1.0/",
  Iptc4xmpCore: "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/",
  Iptc4xmpExt: "http://iptc.org/std/Iptc4xmpExt/2008-02-29/",
  shelfmark: "urn:shelfmark:xmp:1/",
} as const;
const PREFIXES = new Map(Object.entries(NAMESPACES).map(([prefix, uri]) => [uri as string, prefix]));

export type XmpName = `${keyof typeof NAMESPACES}:${string}`;

/** The values of each property. A structure's field has the key `Iptc4xmpExt:AboutCvTerm/Iptc4xmpExt:CvTermId`. */
export type XmpProperties = ReadonlyMap<XmpName, readonly string[]>;

export interface Xmp {
  readonly properties: XmpProperties;
  /** The first fault in the XML. What could be read in spite of it is in `properties`. */
  readonly fault?: string;
}

/** Reads a property whether it is written as an element or an attribute. A list's default language comes first. */
export function parseXmp(xml: string): Xmp {
  const properties = new Map<XmpName, string[]>();
  const add = (key: string, text: string, first = false): void => {
    const value = text.trim();
    if (!key || !value) return;
    const values = properties.get(key as XmpName) ?? [];
    properties.set(key as XmpName, values);
    if (first) values.unshift(value);
    else values.push(value);
  };
  const open = [{ key: "", text: "", first: false }];
  const addText = (text: string): void => {
    open[open.length - 1].text += text;
  };
  let fault: string | undefined;
  const parser = new SaxesParser({ xmlns: true });
  parser.on("opentag", (tag) => {
    if (open.length > LIMITS.nesting) throw new Error(`it nests more than ${LIMITS.nesting} elements deep`);
    const key = tag.uri === "adobe:ns:meta/" ? "" : childKey(open[open.length - 1].key, tag);
    // Tools that append a second description repeat properties. The later one is the newer.
    if (key && !open[open.length - 1].key) properties.delete(key as XmpName);
    open.push({ key, text: "", first: tag.attributes["xml:lang"]?.value === "x-default" });
    for (const attribute of Object.values(tag.attributes)) {
      const isValue = attribute.uri === NAMESPACES.rdf ? attribute.local === "resource" : PREFIXES.has(attribute.uri);
      if (!isValue) continue;
      if (!key) properties.delete(childKey(key, attribute) as XmpName);
      add(childKey(key, attribute), attribute.value);
    }
  });
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    const closed = open.length > 1 ? open.pop() : undefined;
    if (closed) add(closed.key, closed.text, closed.first);
  });
  parser.on("error", ({ message }) => {
    fault ??= message;
  });
  try {
    parser.write(xml).close();
  } catch (error) {
    fault = (error as Error).message;
  }
  return { properties, fault };
}

function childKey(parent: string, { uri, local }: { uri: string; local: string }): string {
  if (uri === NAMESPACES.rdf) return parent;
  const name = `${PREFIXES.get(uri) ?? ""}:${local}`;
  return parent ? `${parent}/${name}` : name;
}
