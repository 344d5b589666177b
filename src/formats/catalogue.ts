import type { Fact, Item } from "../catalog/item.ts";
import type { Standard, Taxonomy } from "../catalog/taxonomy.ts";

export type ColumnRole = "id" | "title" | "description" | "image" | "category" | Fact;

export interface ReadOptions {
  /** Column names that override those recognised. An empty name leaves a role without a column. */
  readonly columns?: Readonly<Partial<Record<ColumnRole, string>>>;
  /** Set when `columns` serves several files: a file that lacks one of the names is then read as if it was not given. */
  readonly sharedColumns?: boolean;
  /** The taxonomy being sorted into, which decides whether a category column holds labels or text. */
  readonly taxonomy?: Taxonomy;
  /** Reads the file as if it had no label column. The column is still written back. */
  readonly ignoreLabels?: boolean;
  /** Where relative picture paths start. Defaults to the catalogue's folder. */
  readonly images?: string;
  /** The sheet of a workbook. Defaults to the one that holds a catalogue. */
  readonly sheet?: string;
  /** For text that does not declare its own. Defaults to UTF-8. */
  readonly encoding?: string;
}

/** An item with the rows that it came from. */
export interface CatalogueItem extends Item {
  /** The number of its main row, for messages. */
  readonly row: number;
  /** Its rows, the main one first, each with one cell for each name in the header. */
  readonly rows: readonly (readonly string[])[];
  /** In a file with variants: the place of each of those rows among all the rows, from 0. */
  readonly positions?: readonly number[];
}

/** A file or folder of items, in any format. */
export interface Catalogue {
  /** As the user named it. */
  readonly name: string;
  readonly format: string;
  readonly header: readonly string[];
  /** The columns whose cells are JSON, such as numbers and lists, and not plain text. */
  readonly jsonColumns?: readonly string[];
  /** The sheet of a workbook. */
  readonly sheet?: string;
  /** The column that was taken for each role. `category` is set only when it holds labels. */
  readonly columns: Readonly<Partial<Record<ColumnRole, string>>>;
  /** The column that holds labels, even when they are ignored. */
  readonly labelColumn?: string;
  /** The standard taxonomy whose own field that column is. */
  readonly labelStandard?: Standard;
  /** The folder that its picture paths must stay in. */
  readonly pictureFolder: string;
  /** A further folder that the links in a folder of photos may lead into. */
  readonly linkedFolder?: string;
  /** What the summary should say about how it was read. */
  readonly notes: readonly string[];
  /** The items in file order, streamed. It can be read once. */
  batches(): AsyncIterable<readonly CatalogueItem[]>;
  /** The share read so far, where that is known. */
  shareRead(): number | undefined;
}
