const MEGABYTE = 1024 * 1024;

/** Far above real files. docs/files.md lists them. */
export const LIMITS = {
  /** Characters in one cell or field. */
  cell: 4 * MEGABYTE,
  /** Characters in one row, line or feed entry. */
  row: 16 * MEGABYTE,
  columns: 16_384,
  /** Bytes in the parts of a workbook, which is read into memory. */
  unzippedWorkbook: 400 * MEGABYTE,
  /** Gzip may expand this many times, once it has given `gzipAllowance` bytes. */
  gzipRatio: 200,
  gzipAllowance: 64 * MEGABYTE,
  /** Levels of XML elements or JSON values. */
  nesting: 64,
} as const;

export function inMillions(size: number): string {
  return `${Math.floor(size / MEGABYTE)} million`;
}
