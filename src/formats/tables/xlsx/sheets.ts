import { createHash } from "node:crypto";
import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import { InputError, isInputError } from "../../../catalog/errors.ts";
import { DiskFullError } from "../../../io/file-errors.ts";
import type { Bytes } from "../../source.ts";
import { Spool } from "../spool.ts";
import { readDateStyles, readSharedStrings, unescaped } from "./cell-text.ts";
import { checkWorkbookSize, type ReadPart, withParts } from "./parts.ts";
import { readSheet, type Sheet } from "./sheet.ts";

export interface NamedSheet extends Sheet {
  readonly name: string;
}

/** One command opens a file up to three times, and parsing is nearly all of a workbook's cost. The key is its hash. */
const LAST_PARSED = new LRUCache<string, NamedSheet[]>({ max: 1, ttl: 60_000, ttlAutopurge: true });

/** The sheets of a workbook that have rows. */
export async function readSheets({ name: file, path, chunks }: Bytes): Promise<NamedSheet[]> {
  const zipped: Buffer[] = [];
  const hash = createHash("sha256");
  let size = 0;
  for await (const chunk of chunks()) {
    size += chunk.length;
    checkWorkbookSize(file, size);
    hash.update(chunk);
    if (!path) zipped.push(chunk);
  }
  const key = hash.digest("hex");
  try {
    const sheets =
      LAST_PARSED.get(key) ?? (await withParts(file, path ?? Buffer.concat(zipped), (read) => parseSheets(file, read)));
    LAST_PARSED.set(key, sheets);
    return sheets;
  } catch (cause) {
    if (isInputError(cause) || cause instanceof DiskFullError) throw cause;
    const problem = "this is not an XLSX workbook, or it is damaged. Save it again as XLSX or CSV.";
    throw new InputError(problem, { file }, { cause });
  }
}

async function parseSheets(file: string, read: ReadPart): Promise<NamedSheet[]> {
  const names = new Map<string | undefined, string>();
  let from1904 = false;
  await read("xl/workbook.xml", {
    open(name, attributes) {
      if (name === "workbookPr") from1904 = ["1", "true"].includes(attributes.date1904 ?? "");
      if (name !== "sheet") return;
      const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
      names.set(id, unescaped(attributes.name ?? ""));
    },
  });
  const worksheets = new Map<string | undefined, string>();
  const others = new Map<string, string>();
  await read("xl/_rels/workbook.xml.rels", {
    open(_, { Id, Type = "", Target = "" }) {
      const [kind, path] = [posix.basename(Type), posix.resolve("/xl", Target).slice(1)];
      if (kind === "worksheet") worksheets.set(Id, path);
      else others.set(kind, path);
    },
  });
  const [stringsPath, stylesPath] = [others.get("sharedStrings"), others.get("styles")];
  const strings = stringsPath ? await readSharedStrings(read, stringsPath) : [];
  const dateStyles = stylesPath ? await readDateStyles(read, stylesPath) : [];
  const book = { file, read, strings, dateStyles, from1904, spool: new Spool() };
  const sheets: NamedSheet[] = [];
  for (const [id, name] of names) {
    const path = worksheets.get(id);
    if (path) sheets.push({ name, ...(await readSheet(book, path)) });
  }
  return sheets.filter(({ batchCount }) => batchCount > 0);
}
