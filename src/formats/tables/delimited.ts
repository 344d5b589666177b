import { InputError } from "../../catalog/errors.ts";
import { checkSizes, inMillions, LIMITS } from "../limits.ts";
import type { Reading } from "../source.ts";
import { type Dialect, findDialect, mended, parseRows } from "./dialect.ts";
import { restoreFormula } from "./formulas.ts";
import { isBlank, underHeader } from "./header.ts";
import { countLines } from "./lines.ts";
import { canSkim, skimmer } from "./skim.ts";
import { findSwallowingRow } from "./swallowed-rows.ts";
import type { RowBatch, TableContent, TableOptions } from "./table.ts";

const CARRIAGE_RETURN = 13;
const UNCLOSED = 'a quote opens a cell here and does not close it. Close it, and write a quote inside a cell as "".';
/** Files with one of these columns are our own, whose formulas were defused when they were written. */
const OWN_COLUMNS = ["predicted_category", "correct_category"];

export async function openDelimited(
  file: string,
  head: string,
  text: Reading<string>,
  options: TableOptions,
): Promise<TableContent> {
  const dialect = findDialect(head, options);
  const table = await underHeader(file, (again) => splitRows(file, text(again), dialect), options);
  const own = OWN_COLUMNS.some((name) => table.header.includes(name));
  async function* skim(columns: readonly number[]): AsyncIterable<string[][]> {
    const takeTidy = skimmer(dialect, columns);
    let tidy: string[][] = [];
    const shortcut: Shortcut = (rest, row) => {
      const { rows, length } = takeTidy(row > table.headerRow ? rest : "");
      tidy = rows;
      return { rows: rows.length, length };
    };
    for await (const { rows, numbers } of splitRows(file, text(true), dialect, shortcut)) {
      const others = rows.filter((cells, i) => numbers[i] > table.headerRow && !isBlank(cells));
      yield tidy.concat(others.map((cells) => columns.map((column) => cells[column] ?? "")));
    }
  }
  return {
    ...table,
    header: dialect.spaced ? table.header.map((name) => name.trim()) : table.header,
    format: dialect.delimiter === "\t" ? "tsv" : "csv",
    batches: (again) => (own ? restored(table.batches(again)) : unswallowed(file, table.batches(again), dialect)),
    skim: !own && canSkim(dialect, table.header.length) ? skim : undefined,
  };
}

/** Deals with some rows at the start of a text, so that the parser need not, and tells how much it took. */
type Shortcut = (text: string, row: number) => { rows: number; length: number };

async function* splitRows(
  file: string,
  texts: AsyncIterable<string>,
  dialect: Dialect,
  shortcut?: Shortcut,
): AsyncIterable<RowBatch> {
  let rest = "";
  let pieces: string[] = [];
  let size = 0;
  let parseAt = 0;
  let row = 1;
  function split(more: boolean): RowBatch {
    // Joining gives a flat string, which is quicker to search than a sum.
    rest = mended([rest, ...pieces].join(""), dialect);
    pieces = [];
    const taken = shortcut?.(rest, row);
    if (taken) [rest, row] = [rest.slice(taken.length), row + taken.rows];
    const { data: rows, errors, meta } = parseRows(rest, dialect, more);
    // The unfinished row is parsed again with its end, which may show that it was sound.
    const broken = errors.find((error) => (error.row ?? 0) < rows.length);
    if (broken) throw new InputError(UNCLOSED, { file, row: row + (broken.row ?? 0) });
    if (rest.length > LIMITS.cell) for (const [i, cells] of rows.entries()) checkSizes(cells, { file, row: row + i });
    const numbers = new Array<number>(rows.length);
    for (let i = 0; i < rows.length; i++) {
      const cells = rows[i];
      const last = cells[cells.length - 1];
      if (last.charCodeAt(last.length - 1) === CARRIAGE_RETURN) cells[cells.length - 1] = last.slice(0, -1);
      numbers[i] = row++;
    }
    // The file's last row has no line end.
    const rowEnds = dialect.newline === "\n" ? rows.length - (more ? 0 : 1) : 0;
    const multiline = countLines(rest, meta.cursor) > rowEnds;
    rest = rest.slice(meta.cursor);
    return { rows, numbers, multiline };
  }
  for await (const text of texts) {
    pieces.push(text);
    size += text.length;
    if (size < parseAt) continue;
    yield split(true);
    size = rest.length;
    if (rest.length > LIMITS.row) {
      const problem = `the row is over ${inMillions(LIMITS.row)} characters long. Look for a quote that is never closed.`;
      throw new InputError(problem, { file, row });
    }
    // Doubling keeps the time linear when one row spans many chunks.
    parseAt = Math.min(2 * rest.length, LIMITS.row);
  }
  // A quoted cell before a last, lone carriage return would count as unclosed.
  if (size > 0) pieces.push(dialect.newline);
  yield split(false);
}

async function* unswallowed(file: string, batches: AsyncIterable<RowBatch>, dialect: Dialect): AsyncIterable<RowBatch> {
  for await (const batch of batches) {
    const row = batch.multiline ? findSwallowingRow(batch, dialect.delimiter) : undefined;
    if (row !== undefined) throw new InputError(UNCLOSED, { file, row });
    yield batch;
  }
}

async function* restored(batches: AsyncIterable<RowBatch>): AsyncIterable<RowBatch> {
  for await (const batch of batches) {
    for (const cells of batch.rows) for (let i = 0; i < cells.length; i++) cells[i] = restoreFormula(cells[i]);
    yield batch;
  }
}
