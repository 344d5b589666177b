import { extname } from "node:path";
import { InputError } from "../../catalog/errors.ts";
import { type Inputs, isStandardOutput, type Output, openOutput } from "../../io/atomic-file.ts";
import { defuseFormula } from "./formulas.ts";

export type Rows = readonly (readonly string[])[];

export interface TableWriter extends Omit<Output, "write"> {
  write(rows: Rows): Promise<void>;
}

export interface WriteOptions {
  /** Paths that the output must not replace. */
  readonly inputs?: Inputs;
  /** For a file that a machine imports: cells that look like formulas stay as they are. */
  readonly exact?: boolean;
}

const FORMATS = new Map([
  ["", "csv"],
  [".csv", "csv"],
  [".txt", "tsv"],
  [".tsv", "tsv"],
]);

/** The format that a path's extension asks for. */
export function outputFormat(path: string | undefined): string {
  const format = isStandardOutput(path) ? "csv" : FORMATS.get(extname(path).toLowerCase());
  if (format) return format;
  throw new InputError("end the output's name in .csv, .tsv, .xlsx or .jsonl.", { file: String(path) });
}

/** Writes a table in the format of the path's extension; with no path, CSV to standard output. */
export async function openTableWriter(
  path: string | undefined,
  header: readonly string[],
  options: WriteOptions = {},
): Promise<TableWriter> {
  const separator = outputFormat(path) === "tsv" ? "\t" : ",";
  const output = await openOutput(path, options.inputs);
  const encode = (cell: string): string => {
    const text = options.exact ? cell : defuseFormula(cell);
    return /["\r\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  const write = (rows: Rows): Promise<void> =>
    output.write(rows.map((cells) => `${cells.map(encode).join(separator)}\n`).join(""));
  await write([header]);
  return { ...output, write };
}

export async function writeTable(
  path: string | undefined,
  header: readonly string[],
  rows: Rows,
  options: WriteOptions = {},
): Promise<void> {
  const writer = await openTableWriter(path, header, options);
  try {
    await writer.write(rows);
    await writer.close();
  } finally {
    await writer.abort();
  }
}
