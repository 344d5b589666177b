import { InputError } from "../../catalog/errors.ts";
import { checkSizes, inMillions, LIMITS } from "../limits.ts";
import type { Reading } from "../source.ts";
import { type Dialect, findDialect, parseRows } from "./dialect.ts";
import { restoreFormula } from "./formulas.ts";
import { underHeader } from "./header.ts";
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
  return {
    ...table,
    format: dialect.delimiter === "\t" ? "tsv" : "csv",
    batches: own ? (again) => restored(table.batches(again)) : table.batches,
  };
}

async function* splitRows(file: string, texts: AsyncIterable<string>, dialect: Dialect): AsyncIterable<RowBatch> {
  let rest = "";
  let parseAt = 0;
  let row = 1;
  function split(more: boolean): RowBatch {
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
    rest = rest.slice(meta.cursor);
    return { rows, numbers };
  }
  for await (const text of texts) {
    // Joining gives a flat string, which is quicker to search than a sum of two.
    rest = [rest, text].join("");
    if (rest.length < parseAt) continue;
    yield split(true);
    if (rest.length > LIMITS.row) {
      const problem = `the row is over ${inMillions(LIMITS.row)} characters long. Look for a quote that is never closed.`;
      throw new InputError(problem, { file, row });
    }
    // Doubling keeps the time linear when one row spans many chunks.
    parseAt = Math.min(2 * rest.length, LIMITS.row);
  }
  // A quoted cell before a last, lone carriage return would count as unclosed.
  if (rest) rest += dialect.newline;
  yield split(false);
}

async function* restored(batches: AsyncIterable<RowBatch>): AsyncIterable<RowBatch> {
  for await (const batch of batches) {
    for (const cells of batch.rows) for (let i = 0; i < cells.length; i++) cells[i] = restoreFormula(cells[i]);
    yield batch;
  }
}
