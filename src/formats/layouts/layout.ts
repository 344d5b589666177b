import type { Standard, Taxonomy } from "../../catalog/taxonomy.ts";
import type { NamedColumn } from "../column-names.ts";

export type Cells = readonly string[];

/** A column that may hold categories. */
export interface CategoryField {
  readonly index: number;
  /** The taxonomy whose own field it is. Absent for the shop's own categories. */
  readonly standard?: Standard;
  /** The paths in a cell, each as `A > B`. */
  readonly split: (cell: string, taxonomy?: Taxonomy) => string[];
}

/** Says which rows are one product: those that share a name, directly or through other rows. */
export interface Variants {
  /** The columns that `names` reads. */
  readonly columns: readonly number[];
  names(cells: Cells): string[];
  /** Whether a row is only a part of a product that another row describes. */
  isPart(cells: Cells): boolean;
}

/** What the columns of one system's export mean. */
export interface Layout {
  /** Absent for a table of no particular system. */
  readonly system?: "shopify" | "woocommerce" | "magento" | "merchant";
  /** For each role its columns, of which an item takes the first that is filled. */
  readonly roles: Readonly<Partial<Record<Exclude<NamedColumn, "category">, readonly number[]>>>;
  /** The likeliest to hold labels comes first. */
  readonly categories: readonly CategoryField[];
  readonly variants?: Variants;
  /** Whether picture paths that start with a slash start at the media folder. */
  readonly rootedPictures?: boolean;
}
