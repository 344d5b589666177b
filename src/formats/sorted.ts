import { InputError } from "../catalog/errors.ts";
import type { Taxonomy } from "../catalog/taxonomy.ts";
import type { Inputs } from "../io/atomic-file.ts";
import type { Catalogue, CatalogueItem } from "./catalogue.ts";
import {
  findResultColumns,
  RESULT_COLUMNS,
  type ResultColumn,
  resultCell,
  type SortedResult,
} from "./result-columns.ts";
import { RowOrder } from "./row-order.ts";
import { openTableWriter } from "./tables/table-writer.ts";

export {
  CORRECT_CATEGORY,
  findResultColumns,
  RESULT_COLUMNS,
  type ResultColumn,
  resultCell,
  resultParser,
  type SortedResult,
} from "./result-columns.ts";

export type Target = "shopify" | "woocommerce" | "magento" | "merchant" | "xmp";

/** Where results go, as the user chooses it. */
export interface OutputOptions {
  /** Its extension picks the format. Absent, CSV goes to standard output. */
  readonly output?: string;
  /** Writes the file that this system imports, in place of the sorted file. */
  readonly for?: Target;
  /** With `for`: also writes the items in review. */
  readonly include?: "review";
  /** With `for`: the column that takes the category. */
  readonly toColumn?: string;
}

export interface SortedOptions extends OutputOptions {
  readonly taxonomy?: Taxonomy;
  /** For `xmp`: the folder that holds the photos which a table names. */
  readonly images?: string;
  /** Further paths that the output must not replace. */
  readonly inputs?: Inputs;
  /** That of the run's inputs. */
  readonly encoding?: string;
  /** Optional result columns to write. `predicted_category_id` is also written when the taxonomy has ids. */
  readonly extraColumns?: readonly ResultColumn[];
}

/** A catalogue, or what was stored of one. */
export type SortedSource = Pick<Catalogue, "name" | "header"> &
  Partial<Pick<Catalogue, "columns" | "labelColumn" | "jsonColumns" | "format">>;

export type SortedItem = Pick<CatalogueItem, "rows" | "positions" | "picture">;

export interface SortedOutput {
  /** One result for each item. Await each call before the next. */
  write(items: readonly SortedItem[], results: readonly SortedResult[]): Promise<void>;
  /** Gives what the summary should say about the output. */
  close(): Promise<string[]>;
  /** Leaves an earlier output as it was. Harmless after `close`. */
  abort(): Promise<void>;
}

const ALWAYS: readonly ResultColumn[] = ["predicted_category", "confidence", "status", "review_reason", "alternatives"];

/** The columns of a header that are not results of an earlier run. */
export function ownColumns(header: readonly string[]): number[] {
  const results = new Set(findResultColumns(header).values());
  return header.flatMap((_, index) => (results.has(index) ? [] : [index]));
}

/** Opens the output for a catalogue's results. Call it before long work: it checks the path and the options. */
export async function openSortedOutput(source: SortedSource, options: SortedOptions = {}): Promise<SortedOutput> {
  const inputs = [source.name === "standard input" ? "-" : source.name, ...(options.inputs ?? [])];
  if (options.for === "xmp") return (await import("./sidecar-output.ts")).openSidecarOutput(source, options);
  if (options.for)
    return (await import("./import-file.ts")).openImportFile(source, options.for, { ...options, inputs });
  if (options.toColumn !== undefined) throw new InputError("--to-column goes with --for, which names a system.");
  return openSortedFile(source, { ...options, inputs });
}

async function openSortedFile(
  { header, jsonColumns = [] }: SortedSource,
  options: SortedOptions,
): Promise<SortedOutput> {
  const hasIds = options.taxonomy?.categories.some(({ id }) => id !== undefined);
  const extra = [...(options.extraColumns ?? []), ...(hasIds ? ["predicted_category_id"] : [])];
  const columns = RESULT_COLUMNS.filter((name) => ALWAYS.includes(name) || extra.includes(name));
  const own = ownColumns(header);
  const writer = await openTableWriter(options.output, [...own.map((index) => header[index]), ...columns], {
    inputs: options.inputs,
    encoding: options.encoding,
    jsonColumns: [...jsonColumns, "confidence"],
  });
  const order = new RowOrder<string[]>();
  function line(cells: readonly string[], result: SortedResult): string[] {
    const line = new Array<string>(own.length + columns.length);
    for (let i = 0; i < own.length; i++) line[i] = cells[own[i]];
    for (let i = 0; i < columns.length; i++) line[own.length + i] = resultCell(result, columns[i]);
    return line;
  }
  return {
    write(items, results) {
      const lines: string[][] = [];
      for (let i = 0; i < items.length; i++) {
        const { rows, positions } = items[i];
        for (let r = 0; r < rows.length; r++) {
          if (positions) order.add(positions[r], line(rows[r], results[i]), lines);
          else lines.push(line(rows[r], results[i]));
        }
      }
      return writer.write(lines);
    },
    async close() {
      await writer.write(order.rest());
      await writer.close();
      return [];
    },
    abort: writer.abort,
  };
}
