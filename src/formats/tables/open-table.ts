import { InputError } from "../../catalog/errors.ts";
import { first, openBytes, type Source } from "../source.ts";
import { readText } from "../text.ts";
import { openDelimited } from "./delimited.ts";
import type { RowBatch, Table, TableOptions } from "./table.ts";

/** Opens a table in any format, recognised from its content. */
export async function openTable(source: Source, options: TableOptions = {}): Promise<Table> {
  const bytes = await openBytes(source);
  const { name, shareRead } = bytes;
  const text = readText(bytes, options.encoding);
  const head = (await first(text(true))) ?? "";
  if (head.slice(0, 16).includes("\0")) {
    throw new InputError("this is not a table, or it is UTF-16 with no byte-order mark. Save it as UTF-8 CSV.", {
      file: name,
    });
  }
  return { name, shareRead, ...(await openDelimited(name, head, text, options)) };
}

/** A whole table in memory, for small ones such as taxonomies and audits. */
export async function readTable(source: Source, options: TableOptions = {}): Promise<Table & RowBatch> {
  const table = await openTable(source, options);
  const batches: RowBatch[] = [];
  for await (const batch of table.batches()) batches.push(batch);
  return { ...table, rows: batches.flatMap(({ rows }) => rows), numbers: batches.flatMap(({ numbers }) => numbers) };
}
