import { rmSync } from "node:fs";
import { join } from "node:path";
import { number } from "../../src/catalog/figures.ts";
import { packageFile } from "../../src/io/package-file.ts";
import { FILE_KINDS, writeCatalogue } from "../catalogue-files.ts";
import { describeRun, type Run, timeProcess } from "../process.ts";
import { readTable } from "../sets.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const BARE_PARSER = packageFile("bench/bare-parser.js");
const SIZES = [100_000, 1_000_000];
const PARSERS = { csv: "Papa Parse", tsv: "Papa Parse", jsonl: "JSON.parse", xml: "saxes", xlsx: "yauzl and saxes" };
/** Memory counts as flat when ten times the rows take less than this many times as much. */
const FLAT = 2;
/** The two take turns for about this long, so that a passing load on the machine falls on both. */
const TURNS = { seconds: 4, least: 3, most: 7 };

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
    const [ours, bare] = await inTurns(size, [
      () => bench.shelfmark(["inspect", file, "--json"]),
      () => timeProcess(process.execPath, [BARE_PARSER, kind.parser, file]),
    ]);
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

/** For each reader, its run of median time. */
async function inTurns(expected: number, readers: readonly (() => Promise<Run>)[]): Promise<Run[]> {
  const runs = readers.map((): Run[] => []);
  for (let turn = 0, seconds = 0; turn < (seconds < TURNS.seconds ? TURNS.most : TURNS.least); turn++) {
    for (const [at, read] of readers.entries()) {
      const run = await read();
      const { rows } = JSON.parse(run.stdout);
      if (rows !== expected) throw new Error(`${rows} of ${expected} rows were read.`);
      runs[at].push(run);
      seconds += run.seconds;
    }
  }
  return runs.map((own) => own.sort((a, b) => a.seconds - b.seconds)[own.length >> 1]);
}
