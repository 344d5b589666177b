import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { isInputError } from "../../catalog/errors.ts";
import { columnsNamed, isKnownColumn } from "../column-names.ts";
import { first, openBytes } from "../source.ts";
import { openTable } from "../tables/open-table.ts";
import { isWorkbook, readHead } from "./parse.ts";
import { readTaxonomyFile, type TaxonomyOptions, type TaxonomyReading } from "./read.ts";
import { findSyntax, headLines, isStandardList, roughRows } from "./syntax.ts";
import { findLayout, type Row } from "./table.ts";

/** Reads a file as a taxonomy if its start shows that it is one and not a catalogue. */
export async function recogniseTaxonomy(path: string, options?: TaxonomyOptions): Promise<TaxonomyReading | undefined> {
  // A file that cannot even be opened is left to the catalogue reader, which says why.
  const found = await startsLikeTaxonomy(path, options?.encoding).catch((error) => {
    if (!isInputError(error)) throw error;
  });
  return found ? readTaxonomyFile(path, options) : undefined;
}

async function startsLikeTaxonomy(path: string, encoding: string | undefined): Promise<boolean> {
  // A pipe can be read only once.
  if (path === "-" || !(await stat(path).catch(() => undefined))?.isFile()) return false;
  const bytes = await openBytes(path);
  if (isWorkbook(bytes)) {
    const top = await first((await openTable(path, { headerless: true })).batches());
    return isTaxonomyTable((top?.rows ?? []).map((cells, row) => ({ row, cells })));
  }
  const head = await readHead(bytes, encoding);
  const lines = headLines(head);
  const syntax = findSyntax(head);
  if (syntax === "table") return isTaxonomyTable(roughRows(lines));
  if (syntax !== "lines") return syntax !== "other";
  if (isStandardList(head)) return true;
  if (roughRows(lines.slice(0, 10)).some(({ cells }) => cells.filter(isKnownColumn).length > 1)) return false;
  // Bare names could as well be titles, so only the file's name can tell.
  const paths = lines.filter((line) => line.includes(">") && !line.includes("<"));
  return paths.length > lines.length / 2 || /taxonom|categor/i.test(basename(path));
}

function isTaxonomyTable(rows: readonly Row[]): boolean {
  const layout = findLayout(rows);
  if (layout?.format !== "table" || !layout.columns) return layout !== undefined;
  const header = rows[layout.start - 1]?.cells ?? [];
  const { path, name, level, parent } = layout.columns;
  const definition = header.some((cell) => /^\s*(definition|synonyms)/i.test(cell));
  const isItemTable = (["title", "image", "sku", "brand"] as const).some(
    (role) => columnsNamed(role, header).length > 0,
  );
  const namedPath = path.some(({ index }) => /^\s*(path|full.?name)/i.test(header[index]));
  if (layout.start === 0 || !isItemTable) return definition || namedPath || level.length > 1;
  return name.length > 0 && (definition || (parent.length > 0 && header.length <= 3));
}
