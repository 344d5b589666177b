import { basename } from "node:path";
import { isInputError } from "../../catalog/errors.ts";
import type { Taxonomy } from "../../catalog/taxonomy.ts";
import type { Catalogue } from "../../formats/catalogue.ts";
import { openCatalogue } from "../../formats/open-catalogue.ts";
import { first } from "../../formats/source.ts";
import { openTable } from "../../formats/tables/open-table.ts";
import { readTree } from "../category-tree.ts";
import type { Collection } from "../collection.ts";
import { withOtherBranches } from "../taxonomy/other-branches.ts";
import { arrivalReader } from "./arrivals.ts";
import type { ImportInput } from "./input.ts";
import { namesSources } from "./several-sources.ts";
import { guessSource, sourceName } from "./sources.ts";

const ROWS = 8;

export interface Preview {
  readonly format: string;
  /** None when the rows name their own. */
  readonly source: string | null;
  readonly header: string[];
  readonly columns: Catalogue["columns"];
  readonly rows: string[][];
  readonly notes: string[];
  readonly categories: number;
  readonly problem: string | null;
}

/** A table whose columns were not understood is still shown, so that a person can pick them. */
export async function previewImport(
  collection: Collection,
  { file, read }: ImportInput,
  given?: Taxonomy,
): Promise<Preview> {
  const path = collection.path(file);
  const taxonomy = given ?? (await withOtherBranches(collection.db, (await readTree(collection)).taxonomy));
  const categories = taxonomy.categories.length;
  try {
    const catalogue = await openCatalogue(path, { ...read, taxonomy: categories > 0 ? taxonomy : undefined });
    const items = (await first(catalogue.batches())) ?? [];
    const source = namesSources(catalogue)
      ? null
      : await guessSource(collection.db, file, await arrivalReader(collection, catalogue, false)(items));
    const { format, header, columns, notes } = catalogue;
    return {
      format,
      source,
      header: [...header],
      columns,
      rows: items.slice(0, ROWS).map(({ rows }) => [...rows[0]]),
      notes: [...notes],
      categories,
      problem: null,
    };
  } catch (error) {
    if (!isInputError(error)) throw error;
    const table = await openTable(path, { sheet: read?.sheet, encoding: read?.encoding });
    const rows = ((await first(table.batches()))?.rows ?? []).slice(0, ROWS).map((cells) => [...cells]);
    const problem = error.message.replaceAll(path, basename(path));
    return {
      format: table.format,
      source: sourceName(file),
      header: [...table.header],
      columns: read?.columns ?? {},
      rows,
      notes: [],
      categories,
      problem,
    };
  }
}
