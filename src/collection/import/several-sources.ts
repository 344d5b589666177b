import { InputError } from "../../catalog/errors.ts";
import type { Catalogue, CatalogueItem } from "../../formats/catalogue.ts";
import { systemLayout } from "../../formats/layouts/recognise.ts";
import { SOURCE_COLUMN } from "../export-layout.ts";
import type { Db } from "../store/dialect.ts";
import type { ImportInput } from "./input.ts";

// An export of several sources names each row's source in a column, and so comes back as one file.

const ALONE = "Export each source with --source, and import those files.";

export function namesSources({ header }: Catalogue): boolean {
  return header.includes(SOURCE_COLUMN);
}

export function withoutSources(catalogue: Catalogue): Catalogue {
  return { ...catalogue, header: catalogue.header.filter((name) => name !== SOURCE_COLUMN) };
}

/** The items of each source that the rows name, without that cell. In any other file they name none. */
export function bySource(
  { header }: Catalogue,
  items: readonly CatalogueItem[],
): Map<string | undefined, readonly CatalogueItem[]> {
  const column = header.indexOf(SOURCE_COLUMN);
  if (column < 0) return new Map([[undefined, items]]);
  const groups = new Map<string, CatalogueItem[]>();
  for (const item of items) {
    const source = item.rows[0][column].trim();
    const own = { ...item, rows: item.rows.map((cells) => cells.toSpliced(column, 1)) };
    if (!groups.get(source)?.push(own)) groups.set(source, [own]);
  }
  return groups;
}

/**
 * Makes a check of such a file's items. Under the common header a shop system's columns have lost their meaning: its
 * variants would come back as products, and its import file could no longer be written.
 */
export async function sourceCheck(
  db: Db,
  catalogue: Catalogue,
  file: string,
  input: ImportInput,
): Promise<(items: readonly CatalogueItem[]) => void> {
  if (input.source !== undefined)
    throw new InputError(`the column ${SOURCE_COLUMN} names each row's source, so leave out --source.`, { file });
  if (systemLayout(catalogue.header))
    throw new InputError(`this export mixes a shop system's columns with other sources. ${ALONE}`, { file });
  const imports = await db
    .selectFrom("imports")
    .innerJoin("sources", "sources.key", "sourceKey")
    .select(["name", "header"])
    .execute();
  const shops = new Set(imports.flatMap(({ name, header }) => (systemLayout(JSON.parse(header)) ? name : [])));
  const ids = new Set<string>();
  return (items) => {
    for (const [source = "", some] of bySource(catalogue, items)) {
      for (const { id, row } of some) {
        if (source === "") throw new InputError(`${SOURCE_COLUMN} is empty. Name the row's source.`, { file, row });
        if (shops.has(source))
          throw new InputError(`the source "${source}" is a shop system's file. ${ALONE}`, { file, row });
        if (ids.size === ids.add(`${source}\t${id}`).size)
          throw new InputError(`the source "${source}" has the id "${id}" twice. ${ALONE}`, { file, row });
      }
    }
  };
}
