import sharp from "sharp";
import { NAMESPACES } from "./xmp.ts";

export const pixels = () => sharp({ create: { width: 8, height: 8, channels: 3, background: "teal" } });

export function xmp(body: string, attributes = "") {
  const namespaces = Object.entries(NAMESPACES).map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`);
  const description = `<rdf:Description rdf:about="" ${attributes}>${body}</rdf:Description>`;
  return `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF ${namespaces.join(" ")}>${description}</rdf:RDF></x:xmpmeta>`;
}

export const list = (name: string, ...items: string[]) =>
  `<${name}><rdf:Bag>${items.map((item) => `<rdf:li>${item}</rdf:li>`).join("")}</rdf:Bag></${name}>`;

export const topic = (number: string) =>
  `<Iptc4xmpExt:AboutCvTerm><rdf:Bag><rdf:li Iptc4xmpExt:CvTermId="http://cv.iptc.org/newscodes/mediatopic/${number}"/>` +
  "</rdf:Bag></Iptc4xmpExt:AboutCvTerm>";

interface Blocks {
  xmp?: string;
  /** Numbers and values of datasets in record 2. */
  iptc?: [number, string | Buffer][];
  exif?: Record<string, string> | Buffer;
}

function withLength(data: Buffer, extra = 0) {
  return Buffer.concat([Buffer.from([(data.length + extra) >> 8, (data.length + extra) & 255]), data]);
}

function segment(marker: number, signature: string, data: Buffer) {
  return Buffer.concat([Buffer.from([255, marker]), withLength(Buffer.concat([Buffer.from(signature), data]), 2)]);
}

export async function jpeg({ xmp, iptc, exif }: Blocks = {}) {
  const image = exif && !Buffer.isBuffer(exif) ? pixels().withExif({ IFD0: exif }) : pixels();
  const plain = await image.jpeg().toBuffer();
  const datasets = iptc?.flatMap(([tag, value]) => [Buffer.from([0x1c, 2, tag]), withLength(Buffer.from(value))]);
  return Buffer.concat([
    plain.subarray(0, 2),
    ...(Buffer.isBuffer(exif) ? [segment(0xe1, "Exif\0\0", exif)] : []),
    ...(xmp ? [segment(0xe1, "http://ns.adobe.com/xap/1.0/\0", Buffer.from(xmp))] : []),
    ...(datasets ? [segment(0xed, "Photoshop 3.0\x008BIM\x04\x04\0\0\0\0", withLength(Buffer.concat(datasets)))] : []),
    plain.subarray(2),
  ]);
}
