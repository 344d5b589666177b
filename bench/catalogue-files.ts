import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { openTableWriter } from "../src/formats/tables/table-writer.ts";

interface Offer {
  readonly id: string;
  readonly title: string;
  readonly category: string;
}

export type FileKind = TextKind | { readonly parser: "xlsx" };

interface TextKind {
  readonly parser: "csv" | "tsv" | "jsonl" | "xml";
  readonly start: string;
  /** The text of the row with this number. Every three rows are the variants of one product, where a format has any. */
  readonly row: (offer: Offer, number: number) => string;
  readonly end?: string;
}

const quoted = (cell: string): string => (/[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const line = (cells: readonly unknown[], delimiter = ","): string =>
  `${cells.map(String).map(quoted).join(delimiter)}\n`;
const xml = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const body = ({ title }: Offer): string =>
  `<p>${title} is made to <b>last</b>.</p><ul><li>Easy to store &amp; carry</li></ul>`;
const picture = (number: number): string => `https://shop.example/pictures/${number}.jpg`;
const product = (number: number): string => `p${number - (number % 3)}`;

/** Real exports have 40 to 80 columns, most of them short or empty. */
const OTHER_NAMES = Array.from({ length: 32 }, (_, i) => `field ${i}`).join(",");
const OTHER_CELLS = OTHER_NAMES.split(",").map((_, i) => ["", "19.99", "", "true"][i % 4]);

function feedFields(offer: Offer, number: number): [string, string][] {
  return Object.entries({
    id: offer.id,
    item_group_id: product(number),
    title: offer.title,
    link: `https://shop.example/${number}`,
    image_link: picture(number),
    price: "19.99 EUR",
    availability: "in_stock",
    google_product_category: offer.category,
  });
}

function feed(start: string, tag: string, end: string): FileKind {
  const field = ([name, text]: [string, string]): string => `<g:${name}>${xml(text)}</g:${name}>`;
  return {
    parser: "xml",
    start: start.replace(">", ' xmlns:g="http://base.google.com/ns/1.0">'),
    row: (offer, number) => `<${tag}>${feedFields(offer, number).map(field).join("")}</${tag}>\n`,
    end,
  };
}

export const FILE_KINDS: Readonly<Record<string, FileKind>> = {
  CSV: { parser: "csv", start: "id,title,category\n", row: (offer) => line(Object.values(offer)) },
  TSV: { parser: "tsv", start: "id\ttitle\tcategory\n", row: (offer) => line(Object.values(offer), "\t") },
  "JSON Lines": { parser: "jsonl", start: "", row: (offer) => `${JSON.stringify(offer)}\n` },
  XLSX: { parser: "xlsx" },
  Shopify: {
    parser: "csv",
    start: `Handle,Title,Body (HTML),Vendor,Product Category,Option1 Value,Variant SKU,Image Src,${OTHER_NAMES}\n`,
    row(offer, n) {
      const own = n % 3 ? ["", "", "", ""] : [offer.title, body(offer), "Arda", offer.category];
      return line([product(n), ...own, n % 3, offer.id, picture(n), ...OTHER_CELLS]);
    },
  },
  WooCommerce: {
    parser: "csv",
    start: `ID,Type,SKU,Name,Description,Categories,Images,Parent,${OTHER_NAMES}\n`,
    row: (offer, n) =>
      line(
        n % 3
          ? [n, "variation", `p${n}`, offer.title, "", "", picture(n), product(n), ...OTHER_CELLS]
          : [n, "variable", `p${n}`, offer.title, body(offer), offer.category, picture(n), "", ...OTHER_CELLS],
      ),
  },
  Magento: {
    parser: "csv",
    start: `sku,attribute_set_code,categories,name,description,base_image,${OTHER_NAMES},configurable_variations\n`,
    row(offer, n) {
      const path = `Default Category/${offer.category.replaceAll(" > ", "/")}`;
      const variations = n % 3 === 2 ? `sku=p${n - 2},size=S|sku=p${n - 1},size=M` : "";
      return line([`p${n}`, "Default", path, offer.title, body(offer), `/p/${n}.jpg`, ...OTHER_CELLS, variations]);
    },
  },
  "Merchant TSV": {
    parser: "tsv",
    start: line(
      feedFields({ id: "", title: "", category: "" }, 0).map(([name]) => name),
      "\t",
    ),
    row: (offer, n) =>
      line(
        feedFields(offer, n).map(([, text]) => text),
        "\t",
      ),
  },
  "Merchant RSS": feed("<rss><channel>\n", "item", "</channel></rss>\n"),
  "Merchant Atom": feed("<feed>\n", "entry", "</feed>\n"),
};

/** Writes that many rows, going round the given offers. */
export async function writeCatalogue(
  path: string,
  kind: FileKind,
  offers: readonly Omit<Offer, "id">[],
  rows: number,
): Promise<void> {
  function* thousands(): Iterable<Offer[]> {
    for (let start = 0; start < rows; start += 1000) {
      const numbers = Array.from({ length: Math.min(1000, rows - start) }, (_, i) => start + i);
      yield numbers.map((n) => ({ id: String(n), ...offers[n % offers.length] }));
    }
  }
  function* pieces({ start, row, end = "" }: TextKind): Iterable<string> {
    yield start;
    for (const some of thousands()) yield some.map((offer) => row(offer, Number(offer.id))).join("");
    yield end;
  }
  if (kind.parser !== "xlsx") return pipeline(pieces(kind), createWriteStream(path));
  const writer = await openTableWriter(path, ["id", "title", "category"], { format: "xlsx" });
  for (const some of thousands()) await writer.write(some.map(Object.values));
  await writer.close();
}
