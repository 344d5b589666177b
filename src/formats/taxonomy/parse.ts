import { InputError } from "../../catalog/errors.ts";
import { type Bytes, first, openBytes, type Source } from "../source.ts";
import { readTable } from "../tables/open-table.ts";
import { readText } from "../text.ts";
import { readWholeText } from "../whole-text.ts";
import { roleOf } from "./columns.ts";
import { parseGpcXml } from "./gpc.ts";
import { parsePathList, unquote } from "./path-list.ts";
import { parseSkos } from "./skos.ts";
import { findSyntax, hasColumns, headLines, isStandardList } from "./syntax.ts";
import { findLayout, parseTable, type Row } from "./table.ts";
import type { TaxonomyFile } from "./taxonomy-file.ts";

const MAX_CHARACTERS = 200e6;
const NO_HEADER = 'it has several columns, and none is named "path", "name" or "level 1". Add a header row.';

export function isWorkbook({ head }: Bytes): boolean {
  return head.toString("latin1", 0, 4) === "PK\x03\x04";
}

export async function readHead(bytes: Bytes, encoding?: string): Promise<string> {
  return (await first(readText(bytes, encoding)(true))) ?? "";
}

export async function parseTaxonomyFile(source: Source, encoding?: string): Promise<TaxonomyFile> {
  const bytes = await openBytes(source);
  const file = bytes.name;
  const head = isWorkbook(bytes) ? undefined : await readHead(bytes, encoding);
  const syntax = head === undefined ? "table" : findSyntax(head);
  // A standard is published in UTF-8, whatever a spreadsheet has made of the run's other files.
  const published = /turtle|xml/.test(syntax) || isStandardList(head ?? "");
  const text = (): Promise<string> => readWholeText(bytes, MAX_CHARACTERS, published ? undefined : encoding);
  switch (syntax) {
    case "turtle":
      return parseSkos(await text(), "turtle", file);
    case "rdf-xml":
      return parseSkos(await text(), "xml", file);
    case "gpc-xml":
      return parseGpcXml(await text(), file);
    case "tabs":
      return parseRows(splitAtTabs(await text()), file);
    case "table":
      return parseRows(await readRows({ name: file, bytes: bytes.chunks() }, encoding), file);
    case "lines":
      if (hasColumns(headLines(head ?? ""))) throw new InputError(NO_HEADER, { file });
      return parsePathList(await text(), file);
    case "other":
      throw new InputError("a taxonomy is a list of paths, a table, SKOS (Turtle or RDF/XML) or GS1's XML.", { file });
  }
}

async function readRows(source: Source, encoding: string | undefined): Promise<Row[]> {
  const isColumn = (name: string): boolean => roleOf(name) !== undefined;
  const { rows, numbers } = await readTable(source, { headerless: true, isColumn, encoding });
  return numbers.map((row, at) => ({ row, cells: rows[at] }));
}

/** In Annif's and GPC's files, quotes follow no rule of CSV's: only tabs and line ends divide. */
function splitAtTabs(text: string): Row[] {
  const split = (line: string, at: number): Row[] =>
    line.trim() ? [{ row: at + 1, cells: line.split("\t").map(unquote) }] : [];
  return text.split(/\r\n?|\n/).flatMap(split);
}

function parseRows(rows: readonly Row[], file: string): TaxonomyFile {
  const layout = findLayout(rows);
  if (layout) return parseTable(rows, layout, file);
  const filled = rows.map(({ cells }) => cells.filter((cell) => cell.trim()));
  if (filled.some((cells) => cells.length > 1)) throw new InputError(NO_HEADER, { file });
  return parsePathList(filled.map(([cell]) => cell.replace(/\s+/g, " ")).join("\n"), file);
}
