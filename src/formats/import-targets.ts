import type { Category, Standard, Taxonomy } from "../catalog/taxonomy.ts";
import { findColumn } from "./column-names.ts";
import type { Cells } from "./layouts/layout.ts";
import { DEFAULT_ROOT, magentoPath, magentoPaths } from "./layouts/magento.ts";
import { SHOPIFY_COLUMNS } from "./layouts/shopify.ts";
import { joinWooCommerce, wooCommerceLayout } from "./layouts/woocommerce.ts";

/** What one system's importer needs in order to set a product's category and nothing else. */
export interface ImportTarget {
  readonly system: string;
  /** The columns by which the importer finds a product: their names in its file, and their places in ours. */
  readonly keys: readonly (readonly [name: string, index: number])[];
  /** What to say when `keys` is empty. */
  readonly needs: string;
  /** Whether each variant has a row of its own. */
  readonly everyVariant: boolean;
  readonly ownField: string;
  readonly standardFields: Readonly<Partial<Record<Standard, string>>>;
  /** The cell for the shop's own field. `before` is what the product had there. */
  readonly ownCell: (categories: readonly Category[], before: string) => string;
  /** Set when a cell of the export cannot be written back as it is. */
  readonly rewritesCells?: boolean;
  readonly tabs?: boolean;
  readonly howToImport: string;
}

type TargetMaker = (header: Cells, idColumn: string | undefined, taxonomy: Taxonomy | undefined) => ImportTarget;

const primaryPath = ([primary]: readonly Category[]): string => primary.path;

/** An update needs only the handle and the title. Any variant column would make Shopify rebuild the variants. */
const shopify: TargetMaker = (header) => {
  const handle = findColumn(header, ...SHOPIFY_COLUMNS.handle);
  const title = findColumn(header, "Title");
  const newer = findColumn(header, "URL handle") >= 0;
  return {
    system: "Shopify",
    keys:
      handle < 0 || title < 0
        ? []
        : [
            [newer ? "URL handle" : "Handle", handle],
            ["Title", title],
          ],
    needs: '"Handle" and "Title"',
    everyVariant: false,
    ownField: "Type",
    standardFields: newer
      ? { shopify: "Product category", google: "Google Shopping / Google product category" }
      : { shopify: "Product Category", google: "Google Shopping / Google Product Category" },
    ownCell: primaryPath,
    howToImport: 'Import it under Products > Import, with "Overwrite products with matching handles" ticked.',
  };
};

/** The importer replaces a product's categories, so all of them are written. Variations have none. */
const woocommerce: TargetMaker = (header) => {
  // The ids of another system would name other products.
  const layout = wooCommerceLayout(header);
  const keys = [
    ["ID", layout ? findColumn(header, "ID") : -1],
    ["SKU", layout?.roles.sku?.[0] ?? findColumn(header, "SKU")],
  ] as const;
  return {
    system: "WooCommerce",
    keys: keys.filter(([, index]) => index >= 0),
    needs: '"SKU", or the "ID" of its own export',
    everyVariant: false,
    ownField: "Categories",
    standardFields: {},
    ownCell: (categories) => joinWooCommerce(categories.map(({ path }) => path)),
    howToImport: 'Import it under Products > Import, with "Update existing products" ticked.',
  };
};

/** The importer has no escape for a comma in a name, so such a taxonomy needs another separator. */
const magento: TargetMaker = (header, _, taxonomy) => {
  const sku = findColumn(header, "sku");
  const all = taxonomy?.categories ?? [];
  const commas = all.some(({ path }) => path.includes(","));
  const tops = new Set(all.map(({ names }) => names[0]));
  const learntWithRoot = taxonomy?.data.inferred && tops.size === 1;
  return {
    system: "Magento",
    keys: sku < 0 ? [] : [["sku", sku]],
    needs: '"sku"',
    everyVariant: true,
    ownField: "categories",
    standardFields: {},
    ownCell(categories, before) {
      const roots = [...magentoPaths(before).map(([root]) => root), DEFAULT_ROOT];
      const rooted = (names: Cells): Cells =>
        learntWithRoot || roots.includes(names[0]) ? names : [roots[0], ...names];
      return categories.map(({ names }) => magentoPath(rooted(names))).join(commas ? "|" : ",");
    },
    rewritesCells: commas,
    howToImport:
      'Import it under System > Import, as Products with the behavior "Add/Update", which keeps earlier categories too.' +
      (commas ? ' Set "Multiple value separator" to | there, because some category names hold a comma.' : ""),
  };
};

/** A supplemental feed adds attributes to offers by id. */
const merchant: TargetMaker = (header, idColumn) => {
  const id = findColumn(header, "id", "g:id", idColumn ?? "sku");
  return {
    system: "Merchant Center",
    keys: id < 0 ? [] : [["id", id]],
    needs: '"id"',
    everyVariant: true,
    ownField: "product_type",
    standardFields: { google: "google_product_category" },
    ownCell: primaryPath,
    tabs: true,
    howToImport: "Add it in Merchant Center as a supplemental data source.",
  };
};

export const IMPORT_TARGETS = { shopify, woocommerce, magento, merchant };
