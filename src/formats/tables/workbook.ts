import { createHash } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import { LRUCache } from "lru-cache";
import readWorkbook from "read-excel-file/node";
import { InputError, isInputError } from "../../catalog/errors.ts";
import { checkSizes, inMillions, LIMITS } from "../limits.ts";
import type { Bytes } from "../source.ts";
import { findHeader, isBlank, TOP_ROWS, underHeader } from "./header.ts";
import { columnNumber, fillMerges, findMerges, type Merge } from "./merged-cells.ts";
import type { RowBatch, TableContent, TableOptions } from "./table.ts";

interface Sheet {
  readonly name: string;
  readonly rows: string[][];
  readonly merges: readonly Merge[];
}

const BATCH = 2048;

/** One command opens a file up to three times, and parsing is nearly all of a workbook's cost. The key is its hash. */
const LAST_PARSED = new LRUCache<string, Sheet[]>({ max: 1, ttl: 60_000, ttlAutopurge: true });

/** Reads one sheet of an XLSX workbook. The whole workbook is held in memory. */
export async function openWorkbook(bytes: Bytes, options: TableOptions): Promise<TableContent> {
  const file = bytes.name;
  const sheets = (await readSheets(bytes)).filter(({ rows }) => !rows.every(isBlank));
  const { name, rows: parsed, merges } = chooseSheet(file, sheets, options);
  // Rows are fitted to the header in place, and the parsed ones serve the next opening too.
  const rows = parsed.map((cells) => cells.slice());
  for (const [i, cells] of rows.entries()) checkSizes(cells, { file, row: i + 1 });
  let read = 0;
  async function* raw(): AsyncIterable<RowBatch> {
    for (read = 0; read < rows.length; read += BATCH) {
      const batch = rows.slice(read, read + BATCH);
      yield { rows: batch, numbers: batch.map((_, i) => read + i + 1) };
    }
  }
  const table = await underHeader(file, raw, options);
  fillMerges(
    rows,
    merges.filter(({ top }) => top >= table.headerRow),
  );
  const chosen = sheets.length > 1 ? [`The sheet "${name}" was read; --sheet chooses another.`] : [];
  return {
    ...table,
    format: "xlsx",
    sheet: name,
    notes: [...chosen, ...table.notes],
    shareRead: () => Math.min(1, read / rows.length),
  };
}

function chooseSheet(file: string, sheets: readonly Sheet[], options: TableOptions): Sheet {
  if (sheets.length === 0) throw new InputError("the workbook is empty.", { file });
  const list = (some: readonly Sheet[]): string => some.map(({ name }) => `"${name}"`).join(", ");
  if (options.sheet !== undefined) {
    const named = sheets.find(({ name }) => name.toLowerCase() === options.sheet?.toLowerCase());
    if (named) return named;
    throw new InputError(`no sheet "${options.sheet}" has rows. Those that do are ${list(sheets)}.`, { file });
  }
  const known = sheets.map(
    ({ rows }) => findHeader(rows.filter((cells) => !isBlank(cells)).slice(0, TOP_ROWS), options).known,
  );
  const best = sheets.filter((_, i) => known[i] === Math.max(...known));
  if (best.length > 1 && Math.max(...known) > 1) {
    throw new InputError(`the sheets ${list(best)} look alike. Choose one with --sheet.`, { file });
  }
  return best[0];
}

async function readSheets({ name: file, chunks }: Bytes): Promise<Sheet[]> {
  const zipped: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks()) {
    size += chunk.length;
    if (size > LIMITS.unzippedWorkbook) throw tooLarge(file);
    zipped.push(chunk);
  }
  const zip = Buffer.concat(zipped);
  const key = createHash("sha256").update(zip).digest("hex");
  const sheets = LAST_PARSED.get(key) ?? (await parseSheets(file, zip));
  LAST_PARSED.set(key, sheets);
  return sheets;
}

async function parseSheets(file: string, zip: Uint8Array): Promise<Sheet[]> {
  try {
    const { checked, merges } = checkedWorkbook(file, zip);
    const sheets = await readWorkbook(Buffer.from(checked.buffer), { trim: false, parseNumber: numberText });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((cells) => cells.map(cellText)),
      merges: merges.get(sheet) ?? [],
    }));
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(
      "this is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.",
      { file },
      { cause: error },
    );
  }
}

/** The workbook library has no limits of its own, so it is given only parts that were unzipped and measured here. */
function checkedWorkbook(file: string, zip: Uint8Array): { checked: Uint8Array; merges: Map<string, Merge[]> } {
  let size = 0;
  const parts = unzipSync(zip, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > LIMITS.unzippedWorkbook) throw tooLarge(file);
      return true;
    },
  });
  let cells = 0;
  for (const part of Object.values(parts))
    cells += gridSize(Buffer.from(part.buffer, part.byteOffset, part.length).toString("latin1"));
  if (cells > LIMITS.workbookCells) {
    throw new InputError(
      `the sheets span over ${inMillions(LIMITS.workbookCells)} cells. Delete stray cells far from the data, or save it as CSV.`,
      { file },
    );
  }
  return { checked: zipSync(parts, { level: 0 }), merges: findMerges(parts) };
}

/** The rectangle up to the last row and the last filled column, all of which the library allocates. */
function gridSize(xml: string): number {
  let rows = 0;
  let columns = 1;
  for (const [, letters, row, empty] of xml.matchAll(
    /<(?:\w{1,9}:)?(?:c|row) [^<>]{0,200}?\br=["']([A-Z]*)(\d+)[^<>/]*(\/?)/g,
  )) {
    rows = Math.max(rows, Number(row));
    if (!empty) columns = Math.max(columns, columnNumber(letters));
  }
  return rows * columns;
}

function tooLarge(file: string): InputError {
  return new InputError(`the workbook unzips to over ${inMillions(LIMITS.unzippedWorkbook)} bytes. Save it as CSV.`, {
    file,
  });
}

/** Whole numbers keep their digits. Excel stores 19.99 as 19.989999999999998. */
function numberText(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(stored));
}

function cellText(value: unknown): string {
  if (value instanceof Date)
    return Number.isNaN(value.getTime()) ? "" : value.toISOString().replace(/(T00:00:00)?\.\d+Z$/, "");
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  return String(value ?? "");
}
