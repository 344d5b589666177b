import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { timeScript } from "./python.ts";
import type { Bench } from "./suite.ts";

export type Table = Record<string, string>[];

/** A working copy of a benchmark set. Files written into `folder` reach its pictures. */
export interface DataSet {
  readonly name: string;
  readonly folder: string;
  readonly train: string;
  readonly few: string;
  readonly test: string;
  /** The test file without its category column. */
  readonly items: string;
  readonly taxonomy: string;
  /** The category of each test row. */
  readonly truth: readonly string[];
}

export const PICTURE_SETS = ["coldstorage", "fairprice", "myntra-terse"];

const SMALL_ROWS = 120;
const SMALL_SHARE = 1 / 200;

export function readTable(file: string): Table {
  return Papa.parse<Table[number]>(readFileSync(file, "utf8"), { header: true, delimiter: ",", skipEmptyLines: true })
    .data;
}

export function writeTable(file: string, table: Table): string {
  writeFileSync(file, `${Papa.unparse(table, { newline: "\n" })}\n`);
  return file;
}

export function withoutCategory(table: Table): Table {
  return table.map(({ category: _, ...row }) => row);
}

export function openSet(bench: Bench, name: string): Promise<DataSet> {
  return bench.once(`set ${name}`, async () => {
    const source = join(bench.data, "data", name);
    const folder = join(bench.scratch, name);
    const hasPictures = existsSync(join(source, "images"));
    mkdirSync(hasPictures ? join(folder, "images") : folder, { recursive: true });
    const copy = (file: string): string => {
      const table = readTable(join(source, file)).slice(0, bench.small ? SMALL_ROWS : undefined);
      for (const { image } of table) if (image) cpSync(join(source, image), join(folder, image), { force: false });
      return writeTable(join(folder, file), table);
    };
    const [train, few, test] = ["train.csv", "few.csv", "test.csv"].map(copy);
    const tested = readTable(test);
    const items = writeTable(join(folder, "items.csv"), withoutCategory(tested));
    const truth = tested.map(({ category }) => category);
    return { name, folder, train, few, test, items, taxonomy: join(source, "taxonomy.txt"), truth };
  });
}

/** A CSV of `id`, `title` and `category` with that many distinct titles, made from fairprice's. For timing only. */
export function enlarged(bench: Bench, rows: number): Promise<string> {
  return bench.once(`enlarged ${rows}`, async () => {
    const file = join(bench.scratch, `enlarged-${rows}.csv`);
    const count = bench.small ? Math.ceil(rows * SMALL_SHARE) : rows;
    // It needs no package, so the peers need not be installed for it.
    await timeScript("python3", "enlarge.py", [join(bench.data, "data/fairprice/train.csv"), String(count), file]);
    return file;
  });
}

/** The percentage of a sorted file's rows that were given exactly their category. */
export function accuracyOf(sorted: Table, { truth }: DataSet): number {
  if (sorted.length !== truth.length) throw new Error(`${truth.length} rows went in, and ${sorted.length} came out.`);
  return (100 * sorted.filter((row, at) => row.predicted_category === truth[at]).length) / truth.length;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
