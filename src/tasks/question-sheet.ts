import { constants, copyFile, stat } from "node:fs/promises";
import { format, parse } from "node:path";
import { isInputError } from "../catalog/errors.ts";
import type { Catalogue, CatalogueItem } from "../formats/catalogue.ts";
import { columnKey, findColumn } from "../formats/column-names.ts";
import { CORRECT_CATEGORY, ownColumns, type ResultColumn, resultCell, type SortedResult } from "../formats/sorted.ts";
import { readTable } from "../formats/tables/open-table.ts";
import { type WriteOptions, writeTable } from "../formats/tables/table-writer.ts";
import { isStandardOutput, refuseOverwrite } from "../io/atomic-file.ts";

export const TICKET_COLUMN = "audit_ticket";
const OURS = [CORRECT_CATEGORY, TICKET_COLUMN].map(columnKey);

/** An item for a person to label. */
export interface Question {
  readonly item: Pick<CatalogueItem, "rows">;
  readonly result: SortedResult;
  /** Set when the item is part of an audit. */
  readonly ticket?: string;
  /** What the person wrote for it earlier. */
  readonly answer?: string;
}

export interface SheetRow {
  readonly row: number;
  /** Absent when the person removed that column. */
  readonly guess?: string;
  readonly answer: string;
  readonly ticket: string;
}

/**
 * Writes one row for each item, with its candidates and a `correct_category` to fill in.
 * Gives what the summary should say: a file that already held answers is copied aside, never lost.
 */
export async function writeQuestions(
  output: string | undefined,
  catalogue: Pick<Catalogue, "name" | "header">,
  questions: readonly Question[],
  { inputs = [], encoding }: Pick<WriteOptions, "inputs" | "encoding">,
): Promise<string[]> {
  const own = ownColumns(catalogue.header).filter((index) => !OURS.includes(columnKey(catalogue.header[index])));
  const id = questions.some(({ result }) => result.category?.id) ? (["predicted_category_id"] as const) : [];
  const columns: ResultColumn[] = ["predicted_category", ...id, "confidence", "alternatives"];
  const audit = questions.some(({ ticket }) => ticket) ? [TICKET_COLUMN] : [];
  const header = [...own.map((index) => catalogue.header[index]), ...columns, CORRECT_CATEGORY, ...audit];
  const rows = questions.map(({ item, result, answer = "", ticket }) => [
    ...own.map((index) => item.rows[0][index]),
    ...columns.map((column) => resultCell(result, column)),
    answer,
    ...(ticket ? [ticket] : []),
  ]);
  refuseOverwrite(output, [catalogue.name, ...inputs]);
  const answered = (await earlierSheet(output, encoding)).some(({ answer }) => answer);
  const notes = output && answered ? [`${output} held answers, so it was copied to ${await copyAside(output)}.`] : [];
  await writeTable(output, header, rows, { encoding });
  return notes;
}

/** Nothing for a table that has no column of answers. */
export async function readSheet(file: string, encoding?: string): Promise<SheetRow[] | undefined> {
  const { header, rows, numbers } = await readTable(file, {
    isColumn: (name) => OURS.includes(columnKey(name)),
    encoding,
  });
  const [guess, answer, ticket] = ["predicted_category", CORRECT_CATEGORY, TICKET_COLUMN].map((name) =>
    findColumn(header, name),
  );
  if (answer < 0) return undefined;
  return rows.map((cells, at) => ({
    row: numbers[at],
    guess: cells[guess],
    answer: cells[answer].trim(),
    ticket: cells[ticket]?.trim() ?? "",
  }));
}

/** The rows of the sheet that an output would replace; none when there is no such sheet. */
export async function earlierSheet(output: string | undefined, encoding?: string): Promise<SheetRow[]> {
  const found = isStandardOutput(output) ? undefined : await stat(output).catch(() => undefined);
  if (!output || !found?.isFile() || found.size === 0) return [];
  try {
    return (await readSheet(output, encoding)) ?? [];
  } catch (error) {
    if (!isInputError(error)) throw error;
    // A sheet that was saved in a way that cannot be read may hold answers all the same.
    return [{ row: 0, answer: "?", ticket: "" }];
  }
}

async function copyAside(file: string): Promise<string> {
  const { dir, name, ext } = parse(file);
  for (let number = 1; ; number++) {
    const copy = format({ dir, name: `${name}.earlier-${number}`, ext });
    if (await stat(copy).catch(() => undefined)) continue;
    await copyFile(file, copy, constants.COPYFILE_EXCL);
    return copy;
  }
}
