import { InputError } from "../../catalog/errors.ts";
import { joinPath, pathKey } from "../../catalog/taxonomy.ts";
import { columnKey } from "../column-names.ts";
import { span } from "../tables/header.ts";
import { type Column, type Columns, readHeader } from "./columns.ts";
import { type Concept, conceptTree, linkOutline } from "./concept-tree.ts";
import { isGpcRow, parseGpcRows } from "./gpc.ts";
import { iptcLanguage, isMediaTopic } from "./iptc.ts";
import type { Text } from "./language.ts";
import type { TaxonomyFile } from "./taxonomy-file.ts";

const TITLE_ROWS = 10;
const ANNIF_URI = /^\s*<(\w+:\S+)>\s*$/;

export interface Row {
  readonly row: number;
  readonly cells: readonly string[];
}

interface Layout {
  readonly format: "table" | "annif" | "gpc";
  /** The index of the first row of data. */
  readonly start: number;
  readonly columns?: Columns;
}

/** What kind of taxonomy table the first of these rows begin, if any. */
export function findLayout(rows: readonly Row[]): Layout | undefined {
  const head = rows.slice(0, TITLE_ROWS).map(({ cells }) => cells);
  for (const [start, cells] of head.entries()) {
    if (cells.filter((cell) => cell.trim()).length < 2) continue;
    if (isGpcRow(cells)) return { format: "gpc", start };
    if (ANNIF_URI.test(cells[0])) return { format: "annif", start, columns: readHeader(["uri", "label", "notation"]) };
    // "Category, Misc" in a list of paths is no header, unless the rows below it have columns too.
    const columns = cells.some((cell) => cell.includes(">")) ? undefined : readHeader(cells);
    const sure = Object.values(columns ?? {}).flat().length > 1 || head.slice(start).every((row) => row.length > 1);
    if (columns && sure) return { format: "table", start: start + 1, columns };
  }
  // Google's spreadsheet has no header: an id, then a column for each level.
  if (head.length > 0 && head.every((cells) => /^\s*\d+\s*$/.test(cells[0]) && /^\s*[^\d\s]/.test(cells[1] ?? ""))) {
    const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
    const header = Array.from({ length: width }, (_, level) => (level === 0 ? "id" : `level ${level}`));
    return { format: "table", start: 0, columns: readHeader(header) };
  }
  return undefined;
}

export function parseTable(all: readonly Row[], { format, start, columns }: Layout, file: string): TaxonomyFile {
  const rows = all.slice(start);
  if (!columns) return parseGpcRows(rows, file);
  const { path, name, level, parent } = columns;
  if (listsItems(all[start - 1]?.cells ?? [], columns)) {
    throw new InputError("this lists items, not categories. To learn from it, give it as --examples.", { file });
  }
  const width = format === "table" && start > 0 ? span(all[start - 1].cells) : Number.POSITIVE_INFINITY;
  const wide = rows.find(({ cells }) => span(cells) > width);
  if (wide) {
    const problem = "it has more cells than the header. Put quotes around a cell that contains the separator.";
    throw new InputError(problem, { file, row: wide.row });
  }
  const outline = path.length === 0 && name.length > 0 && level.length > 0;
  const linked = path.length === 0 && !outline && parent.length > 0;
  const levelPaths = path.length + name.length === 0 ? joinLevels(rows, level) : undefined;
  const concepts = rows.map((row, at) => {
    const concept = readRow(row, columns, levelPaths && [{ language: "", value: levelPaths[at] }]);
    if (concept.names[0]?.value || !concept.id || concept.retired) return concept;
    throw new InputError(`the category with the id "${concept.id}" has no name.`, { file, row: row.row });
  });
  checkIds(concepts, rows, file);
  const levelOf = ({ cells }: Row): number => level.findIndex(({ index }) => cells[index]?.trim());
  if (outline) linkOutline(concepts.map((concept, at) => ({ concept, level: levelOf(rows[at]) })));
  if (linked) linkParents(concepts, rows, parent[0], file);
  return conceptTree(concepts, { file, format, namesArePaths: format === "table" && !outline && !linked });
}

/** A title beside a category is a product with its label, and its id is not the category's. */
function listsItems(header: readonly string[], { path, name }: Columns): boolean {
  return name.length > 0 && path.some(({ index }) => /^categor(y|ies|ia)$/.test(columnKey(header[index] ?? "")));
}

function checkIds(concepts: readonly Concept[], rows: readonly Row[], file: string): void {
  const names = new Map<string, string>();
  for (const [
    at,
    {
      id,
      names: [name],
    },
  ] of concepts.entries()) {
    if (!id || !name) continue;
    const earlier = names.get(id) ?? name.value;
    if (pathKey(earlier) !== pathKey(name.value)) {
      throw new InputError(`the id "${id}" is already that of "${earlier}".`, { file, row: rows[at].row });
    }
    names.set(id, earlier);
  }
}

function readRow({ cells }: Row, columns: Columns, givenNames: Text[] | undefined): Concept {
  const ids = columns.id.flatMap(({ index }) => cells[index]?.trim().replace(ANNIF_URI, "$1") || []);
  const iptc = isMediaTopic(ids[0]);
  const texts = (from: readonly Column[]): Text[] =>
    from
      .map(({ index, language }) => ({
        language: iptc ? iptcLanguage(language) : language,
        value: cells[index]?.trim(),
      }))
      .filter(({ value }) => value);
  const list = (from: readonly Column[]): Text[] =>
    texts(from).flatMap(({ language, value }) =>
      value
        .split(/[|;\n]/.test(value) ? /[|;\n]/ : ",")
        .flatMap((part) => (part.trim() ? { language, value: part.trim() } : [])),
    );
  return {
    id: ids[0],
    names: givenNames ?? texts(columns.path.length > 0 ? columns.path : columns.name),
    parents: [],
    definitions: texts(columns.definition),
    synonyms: list(columns.synonyms),
    aliases: [...ids.slice(1), ...list(columns.alias).map(({ value }) => value)],
    retired: texts(columns.retired).some(({ value }) => !/^(false|no|0)$/i.test(value)),
  };
}

/** An empty cell to the left of a name repeats the row above, as merged cells and hand-made outlines do. */
function joinLevels(rows: readonly Row[], levels: readonly Column[]): string[] {
  let above: string[] = [];
  return rows.map(({ cells }) => {
    const names = levels.map(({ index }) => cells[index]?.trim() ?? "");
    const first = names.findIndex(Boolean);
    if (first < 0) return "";
    above = names.map((name, level) => (level < first ? (above[level] ?? "") : name));
    return joinPath(above.filter(Boolean));
  });
}

function linkParents(concepts: readonly Concept[], rows: readonly Row[], column: Column, file: string): void {
  const byId = new Map(concepts.map((concept) => [concept.id, concept]));
  const byName = new Map<string, Concept | undefined>();
  for (const concept of concepts) {
    const key = pathKey(concept.names[0]?.value ?? "");
    byName.set(key, byName.has(key) ? undefined : concept);
  }
  for (const [at, { row, cells }] of rows.entries()) {
    const written = cells[column.index]?.trim();
    if (!written) continue;
    const parent = byId.get(written) ?? byName.get(pathKey(written));
    if (parent) concepts[at].parents.push(parent);
    else if (!/^(0|-1?|null)$/i.test(written)) {
      throw new InputError(`the parent "${written}" is not the id, or the name, of exactly one row.`, { file, row });
    }
  }
}
