import { InputError } from "../../catalog/errors.ts";
import { type Bytes, first, openBytes, type Source } from "../source.ts";
import { readText } from "../text.ts";
import { openDelimited } from "./delimited.ts";
import type { RowBatch, Table, TableContent, TableOptions } from "./table.ts";

/** Opens a table in any format, recognised from its content. */
export async function openTable(source: Source, options: TableOptions = {}): Promise<Table> {
  const bytes = await openBytes(source);
  return { name: bytes.name, shareRead: bytes.shareRead, ...(await openContent(bytes, options)) };
}

const OTHER_FILES: readonly (readonly [RegExp, string])[] = [
  [/^\xd0\xcf.\xe0/, "this is an old .xls workbook, or one with a password. Save it as XLSX or CSV, without one."],
  [/^(\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF.{4}WEBP)/s, "this is a picture. To sort photos, name their folder."],
  [/^%PDF-/, "this is a PDF. Give a CSV, TSV, XLSX or JSON Lines file, or a feed."],
];

async function openContent(bytes: Bytes, options: TableOptions): Promise<TableContent> {
  const file = bytes.name;
  const magic = bytes.head.toString("latin1", 0, 12);
  if (magic.startsWith("PK\x03\x04")) return (await import("./xlsx/open-workbook.ts")).openWorkbook(bytes, options);
  for (const [start, problem] of OTHER_FILES) if (start.test(magic)) throw new InputError(problem, { file });
  const text = readText(bytes, options.encoding);
  const head = (await first(text(true))) ?? "";
  if (head.slice(0, 16).includes("\0")) {
    throw new InputError("this is not a table, or it is UTF-16 with no byte-order mark. Save it as UTF-8.", { file });
  }
  if (/^\s*(\[\s*["[\]{]|\{\s*["}])/.test(head))
    return (await import("./json-lines.ts")).openJsonLines(file, text, options);
  if (/^\s*<[?!a-z]/i.test(head)) return (await import("./feed.ts")).openFeed(file, text());
  return openDelimited(file, head, text, options);
}

/** A whole table in memory, for small ones such as taxonomies and audits. */
export async function readTable(source: Source, options: TableOptions = {}): Promise<Table & RowBatch> {
  const table = await openTable(source, options);
  const batches: RowBatch[] = [];
  for await (const batch of table.batches()) batches.push(batch);
  return { ...table, rows: batches.flatMap(({ rows }) => rows), numbers: batches.flatMap(({ numbers }) => numbers) };
}
