import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Argument, Command } from "commander";
import { packageFile } from "../src/io/package-file.ts";
import { timeProcess } from "./process.ts";
import { ownPython, timeScript } from "./python.ts";
import { openResults } from "./results.ts";
import type { Bench, Measure, Suite } from "./suite.ts";

interface Flags {
  readonly data: string;
  readonly rows?: readonly string[];
  readonly sets?: readonly string[];
  readonly python?: string;
  readonly peers?: boolean;
  readonly small?: boolean;
  readonly list?: boolean;
  readonly output: string;
}

const suites = readdirSync(packageFile("bench/suites")).flatMap((file) => /^([^.]+)\.ts$/.exec(file)?.[1] ?? []);
const commas = (text: string): string[] => text.split(",");
const program = new Command("npm run bench --")
  .addArgument(new Argument("[suites...]", "the suites to run (default: all)").choices(suites))
  .option("--data <folder>", "the folder that holds data/, taxonomies/ and directory/", "../shared")
  .option("--rows <ids>", "only these rows, with commas between", commas)
  .option("--sets <names>", "only these sets, with commas between", commas)
  .option("--python <path>", "an interpreter that has bench/peers/requirements.txt (default: set up bench/.venv)")
  .option("--peers", "also run the peers beside the accuracy tables, which is slow")
  .option("--small", "try the suites out on cut-down inputs")
  .option("--list", "list the rows and sets of each suite")
  .option(
    "-o, --output <file>",
    "where the JSON goes",
    `bench/results/${new Date().toISOString().replaceAll(":", "")}.json`,
  )
  .parse();
const flags = program.opts<Flags>();
if (!flags.list && !existsSync(join(flags.data, "data"))) {
  program.error(`There is no data/ in ${flags.data}. Say where the benchmark sets are with --data.`, { exitCode: 2 });
}

// The suites make collections of their own, and must not reach the database that a shell names.
delete process.env.DATABASE_URL;

const done = new Map<string, Promise<unknown>>();
const cleanUps: (() => unknown)[] = [];
const bench: Bench = {
  data: resolve(flags.data),
  scratch: mkdtempSync(join(tmpdir(), "shelfmark-bench-")),
  small: !!flags.small,
  peers: !!flags.peers,
  shelfmark: (args, options) => timeProcess(process.execPath, [packageFile("dist/cli.js"), ...args], options),
  python: async (script, args) => timeScript(flags.python ?? (await bench.once("python", ownPython)), script, args),
  once<T>(key: string, work: () => Promise<T>): Promise<T> {
    if (!done.has(key)) done.set(key, work());
    return done.get(key) as Promise<T>;
  },
  defer: (cleanUp) => cleanUps.push(cleanUp),
};
process.on("exit", () => rmSync(bench.scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(1));

function isChosen({ id, set }: Measure): boolean {
  return (flags.rows?.includes(id) ?? true) && (!flags.sets || (!!set && flags.sets.includes(set)));
}

const record = openResults(flags.output, process.argv.slice(2));
for (const suite of program.args.length > 0 ? program.args : suites) {
  const module: { default: Suite } = await import(pathToFileURL(packageFile(`bench/.build/suites/${suite}.js`)).href);
  const began = performance.now();
  const measures = module.default(bench).filter(isChosen);
  if (flags.list) {
    for (const { id, set = "" } of measures) console.log(`${suite}\t${id}\t${set}`);
    continue;
  }
  for (const { id, set, run } of measures) {
    try {
      for (const row of [await run()].flat()) record({ suite, id, ...row, table: row.table ?? suite });
    } catch (error) {
      console.error(`${suite}, row ${id}${set ? ` on ${set}` : ""}:`, error instanceof Error ? error.message : error);
      process.exitCode = 1;
    }
  }
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  if (measures.length > 0) console.error(`${suite} took ${Math.round((performance.now() - began) / 1000)} s.`);
}
