import { setImmediate } from "node:timers/promises";
import { InputError } from "../../../catalog/errors.ts";
import type { Bytes } from "../../source.ts";
import { findHeader, underHeader } from "../header.ts";
import type { RowBatch, TableContent, TableOptions } from "../table.ts";
import { withMerges } from "./merged-cells.ts";
import { type NamedSheet, readSheets } from "./sheets.ts";

/** Reads one sheet of an XLSX workbook. read-excel-file would hold all its XML and rows in memory, several times over. */
export async function openWorkbook(bytes: Bytes, options: TableOptions): Promise<TableContent> {
  const file = bytes.name;
  const sheets = await readSheets(bytes);
  const { name, batchCount, batch, merges } = chooseSheet(file, sheets, options);
  let read = 0;
  async function* raw(): AsyncIterable<RowBatch> {
    for (let index = 0; index < batchCount; index++) {
      read = index + 1;
      yield batch(index);
      await setImmediate();
    }
  }
  const table = await underHeader(file, raw, options);
  const chosen = sheets.length > 1 ? [`The sheet "${name}" was read; --sheet chooses another.`] : [];
  return {
    ...table,
    format: "xlsx",
    sheet: name,
    notes: [...chosen, ...table.notes],
    batches: () => withMerges(table.batches(), merges),
    shareRead: () => read / batchCount,
  };
}

function chooseSheet(file: string, sheets: readonly NamedSheet[], options: TableOptions): NamedSheet {
  if (sheets.length === 0) throw new InputError("the workbook is empty.", { file });
  const list = (some: readonly NamedSheet[]): string => some.map(({ name }) => `"${name}"`).join(", ");
  if (options.sheet !== undefined) {
    const named = sheets.find(({ name }) => name.toLowerCase() === options.sheet?.toLowerCase());
    if (named) return named;
    throw new InputError(`no sheet "${options.sheet}" has rows. Those that do are ${list(sheets)}.`, { file });
  }
  const known = sheets.map(({ batch }) => findHeader(batch(0).rows, options).known);
  const best = sheets.filter((_, i) => known[i] === Math.max(...known));
  if (best.length > 1 && Math.max(...known) > 1) {
    throw new InputError(`the sheets ${list(best)} look alike. Choose one with --sheet.`, { file });
  }
  return best[0];
}
