import { writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { type SiteListing, serveDirectory } from "../directory-site.ts";
import { describeRun } from "../process.ts";
import { type DataSet, openSet, readTable, withoutCategory, writeTable } from "../sets.ts";
import { classifySet, freshFile } from "../sorting.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const TABLE = "A mined directory: sib200-en, no labels";
const SMALL_STEP = 100;
/** DMOZ's branches, and the topic of sib200-en that each is served under. */
const TOPICS = new Map([
  ["arts", "Entertainment"],
  ["health", "Health"],
  ["science", "Science and technology"],
  ["computers", "Science and technology"],
  ["sports", "Sports"],
  ["recreation > travel", "Travel"],
]);

function readListings(bench: Bench): SiteListing[] {
  const rows = ["dmoz-listings.en.csv", "dmoz-sites.en.csv"].flatMap((file) =>
    readTable(join(bench.data, "directory", file)),
  );
  return rows.flatMap(({ category, title, description }, at) => {
    const [branch, sub = branch] = category.toLowerCase().split(" > ");
    const top = TOPICS.get(branch) ?? TOPICS.get(`${branch} > ${sub}`);
    return top && (!bench.small || at % SMALL_STEP === 0) ? { top, sub, title, description } : [];
  });
}

function mined(bench: Bench): Promise<{ pages: string; row: Row }> {
  return bench.once("mined directory", async () => {
    const listings = readListings(bench);
    const server = await serveDirectory(listings);
    bench.defer(() => server.close());
    const pages = freshFile(bench.scratch, "csv");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const run = await bench.shelfmark(["mine", url, "--delay", "0", "-o", pages, "--json"]);
    const { rows, fetched } = JSON.parse(run.stdout);
    const work = `mine ${listings.length} listings on ${fetched} pages, with no delay`;
    return { pages, row: { table: TABLE, work, ours: `${rows} rows, ${describeRun(run)}` } };
  });
}

/** The set, cut to the topics that the directory has pages for. */
function coveredPart(set: DataSet): DataSet {
  const topics = [...new Set(TOPICS.values())];
  const rows = readTable(set.test).filter(({ category }) => topics.includes(category));
  const taxonomy = freshFile(set.folder, "txt");
  writeFileSync(taxonomy, topics.join("\n"));
  const items = writeTable(freshFile(set.folder, "csv"), withoutCategory(rows));
  return { ...set, items, taxonomy, truth: rows.map(({ category }) => category) };
}

async function compare(bench: Bench, set: DataSet, topics: string): Promise<Row[]> {
  const { pages } = await mined(bench);
  const accuracy = async (...options: string[]): Promise<number> =>
    (await classifySet(bench, set, ["--taxonomy", set.taxonomy, ...options])).accuracy;
  const names = await accuracy();
  const rocchio = await accuracy("--pages", pages, "--method", "rocchio");
  const withPages = await accuracy("--pages", pages);
  const row = (work: string, value: number): Row => ({
    table: TABLE,
    work: `${topics}: ${work}`,
    ours: `${value.toFixed(1)}%`,
  });
  return [
    row("Rocchio with the pages", rocchio),
    row("the default with names alone", names),
    { ...row("the default with the pages", withPages), target: "no worse than names alone", met: withPages >= names },
  ];
}

export default (bench: Bench): Measure[] => [
  { id: "mine", run: async () => (await mined(bench)).row },
  {
    id: "covered",
    run: async () => compare(bench, coveredPart(await openSet(bench, "sib200-en")), "5 covered topics"),
  },
  { id: "all", run: async () => compare(bench, await openSet(bench, "sib200-en"), "all 7 topics") },
];
