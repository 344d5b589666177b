import { rmSync } from "node:fs";
import { join } from "node:path";
import { number } from "../../src/catalog/figures.ts";
import { packageFile } from "../../src/io/package-file.ts";
import { FILE_KINDS, writeCatalogue } from "../catalogue-files.ts";
import { describeRun, type Run, steady, timeProcess } from "../process.ts";
import { readTable } from "../sets.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const BARE_PARSER = packageFile("bench/bare-parser.js");
const SIZES = [100_000, 1_000_000];
const PARSERS = { csv: "Papa Parse", tsv: "Papa Parse", jsonl: "JSON.parse", xml: "saxes" };
/** Memory counts as flat when ten times the rows take less than this many times as much. */
const FLAT = 2;

/** Reads each streamed format into items with `inspect`, beside a process that only runs its parser over the file. */
export default function formats(bench: Bench): Measure[] {
  return Object.keys(FILE_KINDS).map((name) => ({
    id: "10",
    set: name.toLowerCase().replace(" ", "-"),
    run: () => readAtEachSize(bench, name),
  }));
}

async function readAtEachSize(bench: Bench, name: string): Promise<Row[]> {
  const kind = FILE_KINDS[name];
  const offers = readTable(join(bench.data, "data/fairprice/train.csv")).map(({ title, category }) => ({
    title,
    category,
  }));
  const file = join(bench.scratch, "catalogue");
  const results: Row[] = [];
  let smallest: Run | undefined;
  for (const size of SIZES.map((rows) => (bench.small ? rows / 200 : rows))) {
    await writeCatalogue(file, kind, offers, size);
    const ours = await timedReading(() => bench.shelfmark(["inspect", file, "--json"]), size);
    const bare = await timedReading(() => timeProcess(process.execPath, [BARE_PARSER, kind.parser, file]), size);
    smallest ??= ours;
    results.push({
      table: "Reading",
      work: `${name}, ${number(size)} rows`,
      ours: describeRun(ours),
      peer: `${PARSERS[kind.parser]} alone: ${describeRun(bare)}`,
      ratio: bare.seconds / ours.seconds,
      target: "0.50×, flat memory",
      met: ours.seconds <= 2 * bare.seconds && ours.megabytes < FLAT * smallest.megabytes,
    });
  }
  rmSync(file);
  return results;
}

async function timedReading(read: () => Promise<Run>, expected: number): Promise<Run> {
  const run = await steady(read);
  const { rows } = JSON.parse(run.stdout);
  if (rows !== expected) throw new Error(`${rows} of ${expected} rows were read.`);
  return run;
}
