import { join } from "node:path";
import { number } from "../../src/catalog/figures.ts";
import { openClassifier } from "../../src/index.ts";
import { describeRun } from "../process.ts";
import { inBrowser, type Served, serveCollection } from "../served.ts";
import { readTable, writeTable } from "../sets.ts";
import type { Bench, Measure, Row } from "../suite.ts";
import { largePhotos, longDescriptions, manyCategories, spanish } from "../unusual-inputs.ts";

/** What each feature took at one size. */
type Timings = Map<string, string>;

const WORDS = ["--signals", "words"];
const ROUTES = ["overview", "review", "review/groups", "items", "items?q=arroz", "categories", "search?q=arroz"];
const PAGES = ["", "/review", "/review/groups", "/items", "/taxonomy", "/audit", "/export"];

async function milliseconds(work: () => Promise<unknown>): Promise<string> {
  const began = performance.now();
  await work();
  const taken = performance.now() - began;
  return `${taken < 10 ? taken.toFixed(1) : number(taken)} ms`;
}

function commands(bench: Bench, timings: Timings): (work: string, ...args: string[]) => Promise<void> {
  return async (work, ...args) => {
    timings.set(work, describeRun(await bench.shelfmark(args)));
  };
}

async function onFiles(bench: Bench, size: number): Promise<Timings> {
  const timings: Timings = new Map();
  const time = commands(bench, timings);
  const file = (name: string): string => join(bench.scratch, `${size}-${name}`);
  const { file: long, labelled } = longDescriptions(bench, size);
  const [model, sorted, sample, out] = ["model", "sorted.csv", "sample.csv", "out.csv"].map(file);
  await time("`classify`, long descriptions, words", "classify", long, ...WORDS, "-o", sorted);
  await time("`train` on them", "train", long, ...WORDS, "-o", model);
  await time("`classify --model --explain`", "classify", long, "--model", model, "--explain", "-o", out);
  await time("`classify --model --to-label 100`", "classify", long, "--model", model, "--to-label", "100", "-o", out);
  await time("`classify --model` to XLSX", "classify", long, "--model", model, "-o", file("sorted.xlsx"));
  await time("`classify --model` from XLSX", "classify", file("sorted.xlsx"), "--model", model, "-o", out);
  await time("`evaluate --report`", "evaluate", labelled, "--model", model, "--report", file("report.html"));
  await time("`check-labels`", "check-labels", long, ...WORDS, "-o", out);
  await time("`audit`", "audit", sorted, "-o", sample);
  writeTable(
    sample,
    readTable(sample).map((row) => ({ ...row, correct_category: "ok" })),
  );
  await time("`certify`", "certify", sorted, "--audit", sample, "-o", out);
  for (const method of ["text", "text++", "rocchio"]) {
    await time(`\`classify --method ${method}\``, "classify", long, "--method", method, "-o", out);
  }
  await time("`classify`, Spanish titles, all signals", "classify", spanish(bench, size), "--no-cache", "-o", out);
  const many = manyCategories(bench, size);
  await time(
    "`classify`, 10,595 categories, words",
    "classify",
    many.file,
    "--taxonomy",
    many.taxonomy,
    ...WORDS,
    "-o",
    out,
  );

  const items = readTable(long).map(({ id, title, description }) => ({ id, title, description }));
  const classifier = await openClassifier(model);
  await classifier.classify(items);
  timings.set("library: an open classifier, all the items", await milliseconds(() => classifier.classify(items)));
  await classifier.classify([items[0]]);
  timings.set("library: one item", await milliseconds(() => classifier.classify([items[1]])));
  await classifier.close();
  return timings;
}

async function onPhotos(bench: Bench, size: number): Promise<Timings> {
  const timings: Timings = new Map();
  const [photos, out] = [await largePhotos(bench, size), join(bench.scratch, "photos-sorted.csv")];
  await commands(bench, timings)("`classify`, all signals", "classify", photos, "--no-cache", "-o", out);
  return timings;
}

async function onCollection(bench: Bench, size: number): Promise<Timings> {
  const timings: Timings = new Map();
  const time = commands(bench, timings);
  const file = (name: string): string => join(bench.scratch, `${size}-${name}`);
  const data = ["--data", file("data")];
  await time("`import` and sort, Spanish titles", "import", spanish(bench, size), "--no-cache", ...data);
  await time("`import` again", "import", spanish(bench, size), ...data);
  await time("`export`", "export", "-o", file("export.csv"), ...data);
  await time("`export` to XLSX", "export", "-o", file("export.xlsx"), ...data);
  await time("`backup`", "backup", "-o", file("backup"), ...data);
  await time("`restore`", "restore", file("backup"), "--data", file("restored"));
  await bench.shelfmark(["search", "arroz", "--prepare", ...data]);
  await time("`search`", "search", "arroz", ...data);
  const server = await serveCollection(bench, file("data"));
  for (const route of ROUTES) {
    await server.call("GET", `/api/${route}`);
    timings.set(`\`GET /api/${route}\``, await milliseconds(() => server.call("GET", `/api/${route}`)));
  }
  await timePages(server, timings);
  await server.stop();
  return timings;
}

/** From the address to the page with its data, with the scripts already cached. */
function timePages(server: Served, timings: Timings): Promise<void> {
  return inBrowser(server, async (page) => {
    for (const path of PAGES) {
      const open = async (): Promise<void> => {
        await page.goto(`${server.url}/staff${path}`);
        await page.waitForFunction(() => document.querySelector("main h1") && !document.querySelector(".loading"));
      };
      await open();
      timings.set(`the page \`/staff${path}\``, await milliseconds(open));
    }
  });
}

/** Every feature on a small input, a usual one and one ten times larger, through each way in. */
export default function features(bench: Bench): Measure[] {
  const measure = (id: string, what: string, sizes: readonly number[], time: typeof onFiles): Measure => ({
    id,
    async run(): Promise<Row[]> {
      const all: Timings[] = [];
      for (const size of sizes.slice(0, bench.small ? 1 : undefined)) all.push(await time(bench, size));
      const table = `${what}: ${sizes.map((size) => number(size)).join(" / ")}`;
      return [...all[0].keys()].map((work) => ({ table, work, ours: all.map((one) => one.get(work)).join(" / ") }));
    },
  });
  return [
    measure("files", "Features on files, by rows", [200, 2000, 20_000], onFiles),
    measure("photos", "Twelve-megapixel photos", [8, 15, 150], onPhotos),
    measure("collection", "Features on a collection, by items", [200, 2000, 20_000], onCollection),
  ];
}
