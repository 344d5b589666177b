import { joinPath, type Taxonomy } from "../../catalog/taxonomy.ts";
import { findColumn } from "../column-names.ts";
import { categoryField, type Layout, present } from "./layout.ts";
import { parts } from "./paths.ts";

export const DEFAULT_ROOT = "Default Category";

/** Levels are parted by `/`, and a slash in a name is written `\/`. */
export function magentoPaths(cell: string): string[][] {
  // The export does not escape a comma in a name, but it puts no space after one that parts two paths.
  const separator = cell.includes("|") ? "|" : /,(?!\s)|,(?=\s+Default Category)/;
  return parts(cell, separator).map((path) => parts(path, /(?<!\\)\//).map((name) => name.replaceAll("\\/", "/")));
}

export function magentoPath(names: readonly string[]): string {
  return names.map((name) => name.replaceAll("/", "\\/")).join("/");
}

/** A path starts at the store's root category, which a taxonomy may leave out. The root alone is no category. */
function splitMagento(cell: string, taxonomy?: Taxonomy): string[] {
  const paths = magentoPaths(cell);
  if (paths.length === 1 && paths[0].join() === DEFAULT_ROOT) return [];
  const known = (names: readonly string[]): boolean => (taxonomy?.exactMatches(joinPath(names)).length ?? 0) > 0;
  const rootless = paths.some((names) => !known(names) && known(names.slice(1)));
  return paths.map((names) => joinPath(rootless ? names.slice(1) : names)).filter(Boolean);
}

const VARIANT_SKU = /\bsku=[^,|]*/g;

function bareSku(text: string): string {
  return (text.startsWith("sku=") ? text.slice("sku=".length) : text).trim();
}

/** A product CSV. A configurable product names its variants, and each store view repeats a SKU on a row of its own. */
export function magentoLayout(header: readonly string[]): Layout | undefined {
  const sku = findColumn(header, "sku");
  const telling = ["attribute_set_code", "store_view_code", "product_websites", "configurable_variations"];
  if (sku < 0 || findColumn(header, ...telling) < 0) return undefined;
  return {
    system: "magento",
    roles: {
      id: [sku],
      title: present(header, "name"),
      description: present(header, "description", "short_description"),
      image: present(header, "base_image", "image", "small_image", "thumbnail_image"),
      sku: [sku],
      brand: present(header, "brand", "manufacturer"),
      keywords: present(header, "meta_keywords"),
    },
    categories: categoryField(findColumn(header, "categories"), undefined, splitMagento),
    rootedPictures: true,
    variants: {
      columns: [sku, findColumn(header, "configurable_variations")],
      key: ([own]) => own.trim(),
      claims: ([own, variations]) =>
        variations === "" ? undefined : [own, ...(variations.match(VARIANT_SKU) ?? [])].map(bareSku),
    },
  };
}
