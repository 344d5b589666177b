import { InputError } from "../../catalog/errors.ts";
import { checkSizes, inMillions, LIMITS } from "../limits.ts";
import type { Reading } from "../source.ts";
import { documentAsLines, isJsonLines } from "./json-document.ts";
import { isObject, type JsonObject, nestedText, replaceNumbers } from "./json-values.ts";
import { countLines } from "./lines.ts";
import type { RowBatch, TableContent, TableOptions } from "./table.ts";

/** Whole lines, and the number of the first. */
interface Lines {
  readonly text: string;
  readonly row: number;
}

/** A number that would not be printed as it was written, such as a long id, `1e5` or `1.50`. */
const FRAGILE_NUMBER = /:\s*-?\d+(?:\d{15}|[eE]|\.\d*(?:0\b|[eE]|\d{12}))/;

/** Reads JSON Lines, or one JSON value that holds the items. The header is every key of the file. */
export async function openJsonLines(
  file: string,
  source: Reading<string>,
  options: TableOptions,
): Promise<TableContent> {
  const inLines = await isJsonLines(file, source(true));
  const document = inLines ? undefined : await documentAsLines(file, source(), options);
  const read: Reading<Lines> = (again) => wholeLines(file, document?.pieces ?? source(again));
  const columns = new Map<string, number>();
  const textual = new Set<string>();
  const typed = new Set<string>();
  let unknown: RegExp | undefined;
  for await (const lines of read(true)) {
    // Searching for a new key is several times quicker than parsing.
    if (unknown && !unknown.test(lines.text)) continue;
    lines.text.split("\n").forEach((line, i) => {
      const record = parseLine(line, file, lines.row + i);
      for (const key in record) {
        if (!columns.has(key)) columns.set(key, columns.size);
        if (record[key] !== null) (typeof record[key] === "string" ? textual : typed).add(key);
      }
      if (columns.size > LIMITS.columns) throw new InputError("there are too many different keys.", { file });
    });
    unknown = newKey(columns);
  }
  if (columns.size === 0) throw new InputError("the file holds no items.", { file });
  const header = [...columns.keys()];
  return {
    format: "jsonl",
    header,
    jsonColumns: header.filter((key) => typed.has(key) && !textual.has(key)),
    notes: document?.notes ?? [],
    async *batches(again) {
      for await (const lines of read(again)) {
        const batch = toRows(lines, columns, file);
        if (batch.rows.length > 0) yield batch;
      }
    },
  };
}

function newKey(known: ReadonlyMap<string, number>): RegExp {
  const names = [...known.keys()].map((key) =>
    JSON.stringify(key)
      .slice(1)
      .replace(/[^\w"]/g, (sign) => `\\${sign}`),
  );
  return new RegExp(`[{,]\\s*"(?!${names.join("|") || "$"})[^"\\\\]*(?:\\\\|"\\s*:)`);
}

function toRows({ text, row }: Lines, columns: ReadonlyMap<string, number>, file: string): RowBatch {
  const batch: RowBatch = { rows: [], numbers: [] };
  const fragile = FRAGILE_NUMBER.test(text);
  const blank: string[] = Array.from(columns, () => "");
  const lines = text.split("\n");
  for (let i = 0; i < lines.length; i++) {
    const record = parseLine(lines[i], file, row + i);
    if (!record) continue;
    const written = fragile && FRAGILE_NUMBER.test(lines[i]) ? JSON.parse(quoteNumbers(lines[i])) : record;
    const cells = blank.slice();
    for (const key in record) {
      const value = record[key];
      const index = columns.get(key);
      if (index === undefined) throw new InputError("it changed while it was read. Try again.", { file });
      if (typeof value === "string") cells[index] = value;
      else if (typeof value !== "object") cells[index] = String(written[key]);
      else if (value !== null) cells[index] = nestedText(value, { file, row: row + i });
    }
    if (text.length > LIMITS.cell) checkSizes(cells, { file, row: row + i });
    batch.rows.push(cells);
    batch.numbers.push(row + i);
  }
  return batch;
}

function quoteNumbers(json: string): string {
  return replaceNumbers(json, (number) => `"${number}"`);
}

function parseLine(line: string, file: string, row: number): JsonObject | undefined {
  if (line[0] !== "{" && line.trim() === "") return undefined;
  let value: unknown;
  try {
    value = JSON.parse(line);
  } catch (error) {
    throw new InputError(`each line must be one JSON object, and this is not: ${(error as Error).message}.`, {
      file,
      row,
    });
  }
  if (isObject(value)) return value;
  throw new InputError('each line must be one JSON object, such as {"title": "Desk lamp"}.', { file, row });
}

async function* wholeLines(file: string, texts: AsyncIterable<string> | Iterable<string>): AsyncIterable<Lines> {
  let rest = "";
  let row = 1;
  for await (const piece of texts) {
    const end = piece.lastIndexOf("\n");
    if (end >= 0) {
      const text = [rest, piece.slice(0, end)].join("");
      yield { text, row };
      row += countLines(text) + 1;
      rest = "";
    }
    rest += piece.slice(end + 1);
    if (rest.length > LIMITS.row) {
      throw new InputError(`the line is over ${inMillions(LIMITS.row)} characters long.`, { file, row });
    }
  }
  if (rest) yield { text: rest, row };
}
