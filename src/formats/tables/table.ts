import type { Reading } from "../source.ts";

export interface RowBatch {
  readonly rows: string[][];
  /** For each row, its number as a spreadsheet shows it. */
  readonly numbers: number[];
  /** Set for delimited text in which a cell holds a line feed. */
  readonly multiline?: boolean;
}

export interface TableOptions {
  /** Whether a cell is a column name that the caller knows. It tells the header from titles above it. */
  readonly isColumn?: (name: string) => boolean;
  /** Gives every row that is not blank, at its own length, and an empty header. */
  readonly headerless?: boolean;
  /** For text that does not declare its own. Defaults to UTF-8. */
  readonly encoding?: string;
  /** The sheet of a workbook. Defaults to the one whose header has the most known columns. */
  readonly sheet?: string;
}

export type TableFormat = "csv" | "tsv" | "xlsx" | "jsonl" | "rss" | "atom";

/** Rows of text under a header. */
export interface Table {
  readonly name: string;
  readonly format: TableFormat;
  readonly sheet?: string;
  readonly header: readonly string[];
  /** The columns whose cells are JSON, such as numbers and lists, and not plain text. */
  readonly jsonColumns?: readonly string[];
  readonly notes: readonly string[];
  /** The rows that are not blank, each with one cell for each name in the header. No batch is empty. */
  readonly batches: Reading<RowBatch>;
  /** The same rows, read more quickly, as just the cells of these columns. Another reading may follow. */
  skim?(columns: readonly number[]): AsyncIterable<string[][]>;
  shareRead(): number | undefined;
}

/** What the reader of one format gives. */
export type TableContent = Omit<Table, "name" | "shareRead"> & Partial<Pick<Table, "shareRead">>;
