import type { RowBatch } from "./table.ts";

/**
 * Finds a row whose stray opening quote was closed by an inch mark some rows further down. That is valid CSV, and shows
 * only in the cell, whose lines are then exactly as wide as rows. Prose differs by a space after its commas.
 */
export function findSwallowingRow({ rows, numbers }: RowBatch, delimiter: string): number | undefined {
  for (let i = 0; i < rows.length; i++) {
    const cells = rows[i];
    const width = cells.length;
    for (let column = 0; column < width && width > 2; column++) {
      const cell = cells[column];
      if (cell.length <= width || !cell.includes("\n") || cell.includes(`${delimiter} `)) continue;
      const lines = cell.split("\n");
      const last = lines.length - 1;
      if (column === 0 && last === 1) continue;
      const expected = (line: number): number => (line === 0 ? width - column : line === last ? column + 1 : width);
      if (lines.every((text, line) => text.split(delimiter).length === expected(line))) return numbers[i];
    }
  }
  return undefined;
}
