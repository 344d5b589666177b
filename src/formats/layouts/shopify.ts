import type { Taxonomy } from "../../catalog/taxonomy.ts";
import { findColumn } from "../column-names.ts";
import { categoryField, freeTextField, type Layout, present } from "./layout.ts";

export const SHOPIFY_COLUMNS = {
  handle: ["Handle", "URL handle"],
  category: ["Product Category", "Standardized Product Type"],
  type: ["Type", "Custom Product Type"],
  google: ["Google Shopping / Google Product Category"],
} as const;

/** Top-level names that no translation shares. Shopify's files do not state their language. */
const ENGLISH_TOP =
  /^(Animals|Apparel|Arts &|Baby & Toddler|Business &|Cameras|Electronics|Food|Furniture|Health|Home|Luggage|Office|Sporting|Toys|Vehicles)/;

export function isInEnglish({ categories }: Taxonomy): boolean {
  return categories.some(({ path }) => ENGLISH_TOP.test(path));
}

/** `hg-15-1-2` for `gid://shopify/TaxonomyCategory/hg-15-1-2`. */
export function shortId(id: string): string {
  return id.slice(id.lastIndexOf("/") + 1);
}

/** A product CSV with the classic headers or the newer ones. Rows with one handle are one product. */
export function shopifyLayout(header: readonly string[]): Layout | undefined {
  const handle = findColumn(header, ...SHOPIFY_COLUMNS.handle);
  const title = findColumn(header, "Title");
  const telling = ["Body (HTML)", "Vendor", "Option1 Value", "Variant SKU", "Image Src", "Product image URL"];
  const { category, type, google } = SHOPIFY_COLUMNS;
  if (handle < 0 || title < 0 || findColumn(header, ...telling, ...category, ...type, ...google) < 0) return undefined;
  return {
    system: "shopify",
    roles: {
      id: [handle],
      title: [title],
      description: present(header, "Body (HTML)", "Description"),
      image: present(header, "Image Src", "Product image URL", "Variant Image", "Variant image URL"),
      sku: present(header, "Variant SKU", "SKU"),
      brand: present(header, "Vendor"),
      keywords: present(header, "Tags"),
    },
    categories: [
      ...categoryField(findColumn(header, ...category, "Category"), "shopify"),
      ...freeTextField(findColumn(header, ...type)),
      ...categoryField(findColumn(header, ...google), "google"),
    ],
    variants: {
      columns: [handle, title],
      key: ([name]) => name.trim(),
      claims: ([name, text]) => (text === "" ? undefined : [name.trim()]),
    },
  };
}
