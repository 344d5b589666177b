import { Zip, ZipDeflate } from "fflate";
import { InputError } from "../../../catalog/errors.ts";
import type { Output } from "../../../io/atomic-file.ts";
import type { Rows, TableWriter } from "../table-writer.ts";
import { FIXED_PARTS, SHEET_END, SHEET_PART, SHEET_START } from "./fixed-parts.ts";

/** Excel's own limits. */
const MOST_ROWS = 1_048_576;
const LONGEST_CELL = 32_767;

/** Numbers that a spreadsheet shows as written: from twelve digits on it switches to 1.2E+11. */
const PLAIN_NUMBER = /^-?(0|[1-9]\d{0,10})(\.\d{1,4})?$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML cannot hold these, so XLSX writes them as _x0001_.
const NEEDS_ESCAPE = /[&<>\0-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4})/g;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;" };

/**
 * Streams a workbook of one sheet. Text is stored as text, so it is never taken for a formula.
 * write-excel-file would hold every row in memory, and damages a workbook that has the cell "constructor".
 */
export function workbookWriter(
  file: string,
  header: readonly string[],
  output: Output,
  numeric: readonly boolean[],
): TableWriter {
  const zipped: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    zipped.push(bytes);
  });
  function addPart(name: string): ZipDeflate {
    const part = new ZipDeflate(name, { level: 3 });
    // A fixed date, so that equal rows give equal bytes.
    part.mtime = new Date(2000, 0, 1);
    zip.add(part);
    return part;
  }
  for (const [name, xml] of Object.entries(FIXED_PARTS)) addPart(name).push(Buffer.from(xml), true);
  const sheet = addPart(SHEET_PART);
  const letters = header.map((_, index) => columnLetters(index));
  const refuse = (problem: string): InputError => new InputError(`${problem} Write .csv or .jsonl.`, { file, row });
  let row = 0;

  function cellXml(cell: string, column: number): string {
    if (cell === "") return "";
    if (cell.length > LONGEST_CELL)
      throw refuse(`"${header[column]}" is over the 32,767 characters that a cell holds.`);
    const start = `<c r="${letters[column]}${row}"`;
    if (PLAIN_NUMBER.test(cell) && (numeric[column] || String(Number(cell)) === cell))
      return `${start}><v>${cell}</v></c>`;
    return `${start} t="inlineStr"><is><t xml:space="preserve">${cell.replace(NEEDS_ESCAPE, escaped)}</t></is></c>`;
  }
  function rowXml(cells: readonly string[]): string {
    if (++row > MOST_ROWS) throw refuse("a workbook holds 1,048,576 rows at most.");
    return `<row r="${row}">${cells.map(cellXml).join("")}</row>`;
  }
  sheet.push(Buffer.from(SHEET_START + rowXml(header)));
  return {
    async write(rows: Rows) {
      if (rows.length > 0) sheet.push(Buffer.from(rows.map(rowXml).join("")));
      await output.write(Buffer.concat(zipped.splice(0)));
    },
    async close() {
      sheet.push(Buffer.from(SHEET_END), true);
      zip.end();
      await output.write(Buffer.concat(zipped.splice(0)));
      await output.close();
    },
    abort: output.abort,
  };
}

function columnLetters(index: number): string {
  return (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

function escaped(sign: string): string {
  return ENTITIES[sign] ?? `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
}
