import { InputError } from "../../catalog/errors.ts";
import { number } from "../../catalog/figures.ts";
import { LIMITS } from "../limits.ts";
import { first, type Reading } from "../source.ts";
import type { RowBatch, Table, TableOptions } from "./table.ts";

/** How many rows from the top are looked at for the header. */
export const TOP_ROWS = 40;

export function isFilled(cell: string): boolean {
  return cell.charCodeAt(0) > 160 || cell.trim() !== "";
}

export function isBlank(cells: readonly string[]): boolean {
  return !cells.some(isFilled);
}

/** The number of cells up to the last filled one. */
export function span(cells: readonly string[]): number {
  return cells.findLastIndex(isFilled) + 1;
}

/** Which of the top rows is the header, and how many of its names are known. Titles above it are narrower. */
export function findHeader(rows: readonly string[][], { isColumn }: TableOptions): { index: number; known: number } {
  const top = rows.slice(0, TOP_ROWS);
  const usualSpan = top.map(span).sort((a, b) => a - b)[top.length >> 1];
  let best = { index: 0, known: 0, rank: -1 };
  let widest = 0;
  for (const [index, cells] of top.entries()) {
    const filled = cells.filter(isFilled);
    const known = isColumn ? filled.filter(isColumn).length : 0;
    const rank = 2 * known + (filled.length > 1 && span(cells) >= usualSpan ? 1 : 0);
    // One known word in a row of data must not make it the header and drop the rows above.
    const eligible = filled.length > widest || (known > 1 && best.known < 2);
    if (eligible && rank > best.rank) best = { index, known, rank };
    widest = Math.max(widest, filled.length);
  }
  return best;
}

/** Finds the header among the raw rows of a file or sheet, and fits the rows below to it. */
export async function underHeader(
  file: string,
  raw: Reading<RowBatch>,
  options: TableOptions,
): Promise<Pick<Table, "header" | "notes" | "batches"> & { headerRow: number }> {
  const top = await first(fitted(file, raw(true), 0));
  if (!top) throw new InputError("the file is empty.", { file });
  if (options.headerless)
    return { header: [], headerRow: 0, notes: [], batches: (again) => fitted(file, raw(again), 0) };
  const { index } = findHeader(top.rows, options);
  const row = top.numbers[index];
  const names = top.rows[index];
  if (names.length > LIMITS.columns) {
    throw new InputError(`there are over ${number(LIMITS.columns)} columns.`, { file, row });
  }
  // Columns at the end with no name are kept where they hold something.
  const used = top.rows.slice(index).reduce((most, cells) => Math.max(most, span(cells)), 0);
  const header = names.slice(0, used);
  return {
    header,
    headerRow: row,
    notes: index > 0 ? [`The header is row ${row}; the text above it was left out.`] : [],
    batches: (again) => fitted(file, raw(again), row, header.length),
  };
}

/** Leaves out blank rows and those up to `headerRow`, and gives the others `width` cells. */
async function* fitted(
  file: string,
  batches: AsyncIterable<RowBatch>,
  headerRow: number,
  width?: number,
): AsyncIterable<RowBatch> {
  for await (const batch of batches) {
    const { rows, numbers } = batch;
    let kept = 0;
    for (let i = 0; i < rows.length; i++) {
      const cells = rows[i];
      if (numbers[i] <= headerRow || isBlank(cells)) continue;
      if (width !== undefined && cells.length !== width) resize(cells, width, file, numbers[i]);
      rows[kept] = cells;
      numbers[kept++] = numbers[i];
    }
    rows.length = numbers.length = kept;
    if (kept > 0) yield batch;
  }
}

function resize(cells: string[], width: number, file: string, row: number): void {
  if (span(cells) > width) {
    throw new InputError(
      `it has ${span(cells)} cells, but the header names ${width}. ` +
        "Put quotes around a cell that contains the separator, or name the extra column.",
      { file, row },
    );
  }
  while (cells.length < width) cells.push("");
  cells.length = width;
}
