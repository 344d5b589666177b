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

export const TARGETS = ["shopify", "woocommerce", "magento", "merchant", "xmp"] as const;
export type Target = (typeof TARGETS)[number];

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
  /** Further paths that the output must not replace. */
  readonly inputs?: Inputs;
  /** Optional result columns to write. `predicted_category_id` is also written when the taxonomy has ids. */
  readonly extraColumns?: readonly ResultColumn[];
}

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

export async function openSortedOutput(
  catalogue: Pick<Catalogue, "name" | "header">,
  options: SortedOptions = {},
): Promise<SortedOutput> {
  const inputs = [catalogue.name, ...(options.inputs ?? [])];
  const hasIds = options.taxonomy?.categories.some(({ id }) => id !== undefined);
  const columns = RESULT_COLUMNS.filter(
    (name) =>
      ALWAYS.includes(name) || options.extraColumns?.includes(name) || (hasIds && name === "predicted_category_id"),
  );
  const own = ownColumns(catalogue.header);
  const writer = await openTableWriter(options.output, [...own.map((index) => catalogue.header[index]), ...columns], {
    inputs,
  });
  return {
    write: (items, results) =>
      writer.write(
        items.flatMap(({ rows }, i) =>
          rows.map((cells) => [
            ...own.map((index) => cells[index]),
            ...columns.map((name) => resultCell(results[i], name)),
          ]),
        ),
      ),
    close: () => writer.close().then(() => []),
    abort: writer.abort,
  };
}
