import { gzipSync } from "node:zlib";
import writeWorkbook from "write-excel-file/node";
import { csv } from "./catalogue.testing.ts";

const xml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const table = (offers) => [
  ["id", "title", "description", "brand", "image", "category"],
  ...offers.map(({ id, title, description, brand, image, category }) => [
    id,
    title,
    description,
    brand,
    image,
    category,
  ]),
];
const entry = (tag, { id, title, description, brand, image, category }) =>
  `<${tag}><g:id>${xml(id)}</g:id><title>${xml(title)}</title><g:description><![CDATA[${description}]]></g:description>
   <g:brand>${xml(brand)}</g:brand><g:image_link>${xml(image)}</g:image_link>
   <g:google_product_category>${xml(category)}</g:google_product_category></${tag}>`;
const G = 'xmlns:g="http://base.google.com/ns/1.0"';
const renamed = (header, offers, separator = ",") => csv([header, ...table(offers).slice(1)], separator);
const withCells = (header, cells, offers) =>
  csv([
    header,
    ...table(offers)
      .slice(1)
      .map((row) => [...row, ...cells]),
  ]);

// write-excel-file looks texts up in a plain object, so these two need XLSX's own escapes to get past it.
const hideFromWriter = (cell) =>
  cell.replace("constructor", "_x0063_onstructor").replace("__proto__", "_x005F__proto__");

export const workbook = (...sheets) =>
  writeWorkbook(sheets.map((data, i) => ({ sheet: `Sheet${i + 1}`, data }))).toBuffer();

/** For each kind of file: the format that it is recognised as, and how that system writes a list of offers. */
export const SAMPLES = {
  CSV: ["csv", (offers) => csv(table(offers))],
  TSV: ["tsv", (offers) => csv(table(offers), "\t")],
  gzip: ["csv", (offers) => gzipSync(csv(table(offers)))],
  XLSX: ["xlsx", (offers) => workbook(table(offers).map((cells) => cells.map(hideFromWriter)))],
  "JSON Lines": ["jsonl", (offers) => offers.map((offer) => `${JSON.stringify(offer)}\n`).join("")],
  "a JSON list": ["jsonl", (offers) => JSON.stringify(offers, null, 2)],
  "classic Shopify": [
    "shopify",
    (offers) => renamed(["Handle", "Title", "Body (HTML)", "Vendor", "Image Src", "Type"], offers),
  ],
  "newer Shopify": [
    "shopify",
    (offers) =>
      renamed(["URL handle", "Title", "Description", "Vendor", "Product image URL", "Product category"], offers),
  ],
  WooCommerce: [
    "woocommerce",
    (offers) =>
      withCells(
        ["SKU", "Name", "Description", "Brands", "Images", "Categories", "Type", "Parent"],
        ["simple", ""],
        offers.map((offer) => ({ ...offer, category: offer.category.replaceAll(",", "\\,") })),
      ),
  ],
  Magento: [
    "magento",
    (offers) =>
      withCells(
        ["sku", "name", "description", "manufacturer", "base_image", "categories", "attribute_set_code"],
        ["Default"],
        offers.map((offer) => ({ ...offer, category: offer.category.replaceAll("/", "\\/").replaceAll(" > ", "/") })),
      ),
  ],
  "Merchant TSV": [
    "merchant-tsv",
    (offers) => renamed(["id", "title", "description", "brand", "image link", "google product category"], offers, "\t"),
  ],
  "Merchant RSS": [
    "merchant-rss",
    (offers) =>
      `<?xml version="1.0"?>\n<rss ${G}><channel><title>Shop</title>${offers.map((offer) => entry("item", offer)).join("\n")}</channel></rss>`,
  ],
  "Merchant Atom": [
    "merchant-atom",
    (offers) => `<feed ${G}>${offers.map((offer) => entry("entry", offer)).join("\n")}</feed>`,
  ],
};

export const OFFERS = [
  {
    id: "0017",
    title: "Tazón, 30 cl",
    description: "<p>Stone<b>ware</b></p><ul><li>Salt &amp; pepper</li></ul>",
    brand: "Arda",
    image: "https://shop.example/a.jpg?w=1,2",
    category: "Kitchen > Cups, Mugs & Glasses",
  },
  {
    id: "1e5",
    title: 'Blue "Note"\n洗衣机',
    description: "",
    brand: "",
    image: "pictures/b.png",
    category: 'Audio/Video > 12" Records',
  },
  {
    id: "12345678901234567890",
    title: "=1+1",
    description: "constructor",
    brand: "__proto__",
    image: "",
    category: "",
  },
];
