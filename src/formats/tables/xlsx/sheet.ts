import { InputError } from "../../../catalog/errors.ts";
import { checkSizes, inMillions, LIMITS } from "../../limits.ts";
import { isFilled, TOP_ROWS } from "../header.ts";
import type { Spool } from "../spool.ts";
import type { RowBatch } from "../table.ts";
import { dateText, numberText, RichText, unescaped, withoutMidnight } from "./cell-text.ts";
import type { Merge } from "./merged-cells.ts";
import type { Attributes, ReadPart } from "./parts.ts";

/** What the sheets of a workbook share. */
export interface Book {
  readonly file: string;
  readonly read: ReadPart;
  readonly strings: readonly string[];
  readonly dateStyles: readonly boolean[];
  readonly from1904: boolean;
  readonly spool: Spool;
}

/** The rows of a sheet that are not blank, all equally wide. */
export interface Sheet {
  readonly batchCount: number;
  batch(index: number): RowBatch;
  readonly merges: readonly Merge[];
}

/**
 * Starts a stored cell that is the index of a shared string, which a few bytes of the file could otherwise repeat at any
 * length. XML cannot hold this character, and any other stored cell still has its escapes.
 */
const SHARED = "\x02";
const BATCH_CHARACTERS = 48 * 1024;

/** Its width and its merged cells are known only at the end, so the rows are parsed once and set aside. */
export async function readSheet(book: Book, path: string): Promise<Sheet> {
  const { file, strings, spool } = book;
  const textOf = (cell: string): string => (cell[0] === SHARED ? strings[Number(cell.slice(1))] : unescaped(cell));
  const isFilledCell = (cell: string): boolean => isFilled(textOf(cell));
  const firstPiece = spool.length;
  const merges: Merge[] = [];
  const rich = new RichText();
  const rowNumbers: Int32Array[] = [];
  const waiting = { rows: [] as string[][], numbers: [] as number[] };
  let cells: string[] = [];
  let cell: Attributes = {};
  let [value, row, column, width, filled, characters] = ["", 0, 0, 0, 0, 0];

  function setAside(): void {
    spool.push(waiting.rows.splice(0));
    rowNumbers.push(Int32Array.from(waiting.numbers.splice(0)));
    characters = 0;
  }
  function endCell(): void {
    const stored = cell.t === "inlineStr" ? rich.take() : storedValue(book, cell, value);
    if (stored === "") return;
    if (!(column >= 0 && column < LIMITS.columns)) throw new Error(`A sheet has no cell ${cell.r}.`);
    while (cells.length < column) cells.push("");
    cells[column] = stored;
    const { length } = stored[0] === SHARED ? textOf(stored) : stored;
    if (length > LIMITS.cell) checkSizes([textOf(stored)], { file, row });
    characters += length + 1;
  }
  function endRow(): void {
    if (!cells.some(isFilledCell)) return;
    width = Math.max(width, cells.length);
    if (width * Math.max(row, ++filled) > LIMITS.workbookCells) throw tooManyCells(file);
    waiting.rows.push(cells);
    waiting.numbers.push(row);
    if (characters > BATCH_CHARACTERS && filled >= TOP_ROWS) setAside();
  }

  await book.read(path, {
    open(name, attributes) {
      if (name === "c") {
        cell = attributes;
        value = "";
        column = attributes.r ? columnOf(attributes.r) : column + 1;
      } else if (name === "row") {
        cells = [];
        row = Number(attributes.r) || row + 1;
        column = -1;
      } else if (name === "mergeCell") merges.push(mergeOf(attributes.ref ?? ""));
      else rich.open(name);
    },
    close(name, text) {
      if (name === "v") value = text;
      else if (name === "c") endCell();
      else if (name === "row") endRow();
      else rich.close(name, text);
    },
  });
  if (waiting.rows.length > 0) setAside();

  return {
    batchCount: rowNumbers.length,
    merges: merges.filter(({ top, bottom }) => bottom > top),
    batch(index) {
      const rows = spool.at(firstPiece + index, width);
      for (const row of rows) for (let at = 0; at < width; at++) row[at] = textOf(row[at]);
      return { rows, numbers: Array.from(rowNumbers[index]) };
    },
  };
}

/** An error, such as #N/A, is an empty cell. */
function storedValue(
  { strings, dateStyles, from1904 }: Book,
  { t: type, s: style }: Attributes,
  value: string,
): string {
  if (value === "" || type === "e") return "";
  if (type === "s") {
    if (strings[Number(value)] === undefined) throw new Error(`The workbook has no string ${value}.`);
    return strings[Number(value)] && SHARED + value;
  }
  if (type === "str") return value;
  if (type === "b") return value === "1" || value === "true" ? "TRUE" : "FALSE";
  if (type === "d") return withoutMidnight(value);
  return dateStyles[Number(style ?? 0)] ? dateText(value, from1904) : numberText(value);
}

/** 0 for `A7`, 26 for `AA7`. */
function columnOf(address: string): number {
  let column = 0;
  for (let at = 0; address.charCodeAt(at) >= 65; at++) column = 26 * column + address.charCodeAt(at) - 64;
  return column - 1;
}

function mergeOf(range: string): Merge {
  const [top, bottom] = range.split(":").map((address) => Number(address.replace(/^[A-Z]+/, "")));
  return { column: columnOf(range), top, bottom };
}

function tooManyCells(file: string): InputError {
  return new InputError(
    `a sheet spans over ${inMillions(LIMITS.workbookCells)} cells. Delete stray cells far from the data, or save it as CSV.`,
    { file },
  );
}
