import { extname } from "node:path";
import { InputError } from "../../catalog/errors.ts";
import { type Inputs, isStandardOutput, type Output, openOutput } from "../../io/atomic-file.ts";
import { delimitedWriter } from "./delimited-writer.ts";
import { jsonLinesWriter } from "./json-lines-writer.ts";

export type Rows = readonly (readonly string[])[];

export interface TableWriter extends Omit<Output, "write"> {
  write(rows: Rows): Promise<void>;
}

export interface WriteOptions {
  /** Paths that the output must not replace. */
  readonly inputs?: Inputs;
  /** For a file that a machine imports: cells that look like formulas stay as they are. */
  readonly exact?: boolean;
  /** Overrides the path's extension. */
  readonly format?: OutputFormat;
  /** The columns whose cells are JSON, such as numbers, for the formats that have types. Defaults to `confidence`. */
  readonly jsonColumns?: readonly string[];
  /** That of the run's inputs. Where it is not UTF-8, CSV and TSV get a byte-order mark, to be read back with it. */
  readonly encoding?: string;
}

export type OutputFormat = "csv" | "tsv" | "xlsx" | "jsonl";

const FORMATS = new Map<string, OutputFormat>([
  ["", "csv"],
  [".csv", "csv"],
  [".txt", "tsv"],
  [".tsv", "tsv"],
  [".xlsx", "xlsx"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
]);

/** The format that a path's extension asks for. */
export function outputFormat(path: string | undefined): OutputFormat {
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
  const { format = outputFormat(path), jsonColumns = ["confidence"], encoding = "utf-8" } = options;
  const typed = header.map((name) => jsonColumns.includes(name));
  const output = await openOutput(path, options.inputs);
  if (format === "jsonl") return jsonLinesWriter(header, output, typed);
  if (format === "xlsx") return (await import("./xlsx/writer.ts")).workbookWriter(String(path), header, output, typed);
  if (!/^utf-?8$/i.test(encoding)) await output.write("\ufeff");
  return delimitedWriter(header, output, format === "tsv" ? "\t" : ",", options.exact ?? false);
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
