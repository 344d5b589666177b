import { InputError, type Place } from "../catalog/errors.ts";

const MILLION = 1_000_000;

/** Far above real files. docs/files.md lists them. */
export const LIMITS = {
  /** Characters in one cell or field. */
  cell: 4 * MILLION,
  /** Characters in one row, line or feed entry. */
  row: 16 * MILLION,
  columns: 16_384,
  /** Bytes in the parts of a workbook, whose shared strings are held in memory. */
  unzippedWorkbook: 400 * MILLION,
  /** Cells in the rectangle that a sheet spans. */
  workbookCells: 50 * MILLION,
  /** Characters in a JSON list, which is read into memory. */
  jsonList: 100 * MILLION,
  /** Gzip may expand this many times, once it has given `gzipAllowance` bytes. */
  gzipRatio: 200,
  gzipAllowance: 64 * MILLION,
  /** Levels of XML elements or JSON values. */
  nesting: 64,
} as const;

export function checkSizes(cells: readonly string[], place: Place): void {
  if (cells.some((cell) => cell.length > LIMITS.cell)) {
    throw new InputError(`a cell is over ${inMillions(LIMITS.cell)} characters long. Shorten it.`, place);
  }
}

export function inMillions(size: number): string {
  return `${size / MILLION} million`;
}
