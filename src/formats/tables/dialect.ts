import { createRequire } from "node:module";
import type * as PapaParse from "papaparse";
import { findHeader, isBlank, TOP_ROWS } from "./header.ts";
import type { TableOptions } from "./table.ts";

// `import` would scan its whole source for exports, which takes longer than reading a small file.
const Papa: typeof PapaParse = createRequire(import.meta.url)("papaparse");

export interface Dialect {
  readonly delimiter: string;
  readonly newline: "\n" | "\r";
  /** False for tab-separated text in which a quote is an ordinary character. */
  readonly quotes: boolean;
  /** True for a file typed as `a, b, "c, d"`. */
  readonly spaced: boolean;
}

/** Splits text into rows. With `more`, the last row is taken to be unfinished, and `meta.cursor` is its start. */
export function parseRows(text: string, dialect: Dialect, more: boolean, limit = 0): PapaParse.ParseResult<string[]> {
  const { delimiter, newline, quotes } = dialect;
  // Papa Parse's fast mode ignores quotes. On text without any it is the slower one.
  return new Papa.Parser({ delimiter, newline, fastMode: !quotes, preview: limit }).parse(text, 0, more);
}

/** The way of splitting that gives the best header, and then the most rows as wide as it. */
export function findDialect(head: string, options: TableOptions): Dialect {
  // A carriage return before a line feed is taken off later, so files may mix those two line ends.
  const newline = /^[^\n]*\r[^\r\n]/.test(head.replace(/"[^"]*"/g, "_")) ? "\r" : "\n";
  const declared = /^"?sep=(.)"?[\r\n]/i.exec(head)?.[1];
  const dialects = (declared ? [declared] : [",", ";", "\t", "|"]).map(
    (delimiter): Dialect => ({ delimiter, newline, quotes: true, spaced: isSpaced(head, delimiter) }),
  );
  if (!declared) dialects.push({ delimiter: "\t", newline, quotes: false, spaced: false });
  const scores = dialects.map((dialect) => score(head, dialect, options));
  return dialects[scores.indexOf(Math.max(...scores))];
}

function score(head: string, dialect: Dialect, options: TableOptions): number {
  if (!head.includes(dialect.delimiter) && !dialect.quotes) return -1;
  const { data, errors } = parseRows(mended(head, dialect), dialect, false, 5 * TOP_ROWS);
  const rows = data.filter((cells) => !isBlank(cells));
  if (rows.length === 0) return 0;
  const { index, known } = findHeader(rows, options);
  const width = rows[index].length;
  // The head may end inside a row.
  const body = rows.slice(index, rows.length > TOP_ROWS ? -1 : undefined);
  const even = body.filter((cells) => cells.length === width).length / body.length;
  if (!dialect.quotes && (even < 1 || width === 1)) return -1;
  const sound = errors.every(({ code }) => code !== "InvalidQuotes");
  const split = width > 1 && (known > 0 || even > 0.5);
  return 8 * known + (split ? 4 : 0) - (index > 0 ? 1 : 0) + even + (sound ? 0.5 : 0) + width / 1e6;
}

function isSpaced(head: string, delimiter: string): boolean {
  const [line] = head.trimStart().split(/[\r\n]/, 1);
  const [, ...cells] = line.replace(/"[^"]*"/g, "_").split(delimiter);
  return cells.length > 0 && cells.every((cell) => cell.startsWith(" "));
}

/** Works round two things that the parser cannot be told. */
export function mended(text: string, { delimiter, newline, quotes, spaced }: Dialect): string {
  // A quote opens a cell only right after the separator.
  const closed = spaced ? text.replace(new RegExp(`(?<=\\${delimiter}) {1,9}"(?!")`, "g"), '"') : text;
  // A last cell loses the carriage return of CRLF later, so one that is inside its quotes gets a spare.
  return quotes && newline === "\n" && closed.includes('\r"') ? closed.replace(/\r"(?=\r?\n)/g, '\r\r"') : closed;
}
