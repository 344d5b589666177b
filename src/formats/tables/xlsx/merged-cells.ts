import type { RowBatch } from "../table.ts";

/** A cell that spans rows. Its column counts from 0, and its rows from 1. */
export interface Merge {
  readonly column: number;
  readonly top: number;
  readonly bottom: number;
}

/** A spreadsheet shows a merged cell beside all its rows, but stores it only in the first. */
export async function* withMerges(batches: AsyncIterable<RowBatch>, merges: readonly Merge[]): AsyncIterable<RowBatch> {
  const coming = merges.toSorted((a, b) => b.top - a.top);
  const spanning = new Map<number, { text: string; bottom: number }>();
  for await (const batch of batches) {
    batch.rows.forEach((cells, at) => {
      const row = batch.numbers[at];
      while (coming.length > 0 && coming[coming.length - 1].top <= row) {
        const { column, top, bottom } = coming.pop() as Merge;
        if (top === row && cells[column]) spanning.set(column, { text: cells[column], bottom });
      }
      for (const [column, { text, bottom }] of spanning) {
        if (row <= bottom) cells[column] ||= text;
        else spanning.delete(column);
      }
    });
    yield batch;
  }
}
