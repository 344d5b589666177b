import type { Standard, Taxonomy } from "../../catalog/taxonomy.ts";
import { findColumn, type NamedColumn } from "../column-names.ts";
import { splitPaths } from "./paths.ts";

export type Cells = readonly string[];

/** A column that may hold categories. */
export interface CategoryField {
  readonly index: number;
  /** Where a path is spread over columns, such as a category and a subcategory: all of them, `index` first. */
  readonly levels?: readonly number[];
  /** The taxonomy whose own field it is. Absent for the shop's own categories. */
  readonly standard?: Standard;
  /** Set for a field of free text, such as a product type: it holds labels only for a model that knows its values. */
  readonly freeText?: boolean;
  /** The paths in a cell, each as `A > B`. */
  readonly split: (cell: string, taxonomy?: Taxonomy) => string[];
}

/** Says which rows are one product. */
export interface Variants {
  /** The columns whose cells `key` and `claims` are given. A missing one is -1, and its cell is empty. */
  readonly columns: readonly number[];
  /** Rows with one key are one product. A row with an empty key joins no other. */
  key(cells: Cells): string;
  /** For a product's main row: the keys of its other rows. */
  claims?(cells: Cells): readonly string[] | undefined;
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
  /** Whether descriptions hold a line break as a backslash and an n. */
  readonly escapedLineBreaks?: boolean;
}

/** The places of those columns that the header has. */
export function present(header: Cells, ...names: readonly string[]): number[] {
  return names.map((name) => findColumn(header, name)).filter((index) => index >= 0);
}

export function freeTextField(index: number): CategoryField[] {
  return categoryField(index).map((field) => ({ ...field, freeText: true }));
}

/** The field as a list, which is empty when the column was not found. */
export function categoryField(index: number, standard?: Standard, split = splitPaths): CategoryField[] {
  return index < 0 ? [] : [{ index, standard, split }];
}
