import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withCollection } from "../../src/archive/open.ts";
import { number } from "../../src/catalog/figures.ts";
import { changePreferences } from "../../src/collection/settings.ts";
import { packageFile } from "../../src/io/package-file.ts";
import type { Item, Overview, Routes } from "../../src/server/api-types.ts";
import { type Run, timeProcess } from "../process.ts";
import { type Served, serveCollection } from "../served.ts";
import { enlarged, openSet, readTable, writeTable } from "../sets.ts";
import { speedRow } from "../speed-row.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const MILLION = 1_000_000;

function importMillion(bench: Bench): Promise<{ data: string; run: Run }> {
  return bench.once("collection of a million", async () => {
    const data = join(bench.scratch, "million");
    return { data, run: await bench.shelfmark(["import", await enlarged(bench, MILLION), "--data", data]) };
  });
}

async function importRow(bench: Bench): Promise<Row> {
  const bare = [
    packageFile("bench/peers/bare-import.js"),
    await enlarged(bench, MILLION),
    join(bench.scratch, "bare.sqlite"),
  ];
  const peer = { name: "bare SQLite inserts with FTS5", run: await timeProcess(process.execPath, bare) };
  return speedRow("12. import 1,000,000 rows, search index included", await importMillion(bench), peer, {
    times: 1 / 3,
  });
}

async function requestsASecond(ask: () => Promise<unknown>, ms: number): Promise<number> {
  const began = performance.now();
  let count = 0;
  const client = async (): Promise<void> => {
    for (; performance.now() - began < ms; count++) await ask();
  };
  await Promise.all(Array.from({ length: 16 }, client));
  return (1000 * count) / (performance.now() - began);
}

async function classifyRow(bench: Bench): Promise<Row> {
  const set = await openSet(bench, "pricerunner");
  const data = join(bench.scratch, "classify");
  const rows = readTable(set.train).slice(0, 5000);
  const file = writeTable(
    join(bench.scratch, "classify.csv"),
    rows.map((row, at) => (at % 50 === 0 ? { ...row, category: "" } : row)),
  );
  await bench.shelfmark(["import", file, "--data", data]);
  const server = await serveCollection(bench, data);
  const items = rows.slice(0, 200).map(({ title }) => ({ title }));
  const { results } = await server.call<{ results: { confidence: number }[] }>("POST", "/api/classify", { items });
  const surest =
    items[results.reduce((best, { confidence }, at) => (confidence > results[best].confidence ? at : best), 0)];

  // Short turns, the first only to warm up, so that both meet the same machine.
  const rates = { empty: 0, classify: 0 };
  const turns = bench.small ? 1 : 4;
  for (let turn = 0; turn <= turns; turn++) {
    const empty = await requestsASecond(() => server.call("GET", "/api/health"), 1000);
    const classify = await requestsASecond(() => server.call("POST", "/api/classify", surest), 1000);
    if (turn > 0)
      Object.assign(rates, { empty: rates.empty + empty / turns, classify: rates.classify + classify / turns });
  }
  await server.stop();
  const ratio = rates.classify / rates.empty;
  const describe = (rate: number): string => `${number(rate)} requests a second`;
  return {
    table: "Speed",
    work: "13. `POST /api/classify`, one title that words decide",
    ours: describe(rates.classify),
    peer: `the health route: ${describe(rates.empty)}`,
    ratio,
    target: "0.50×",
    met: ratio >= 0.5,
  };
}

/** Leaves one label in fifty, as if the others had been sorted into review: sorting them here would only take long. */
async function fillReviewQueue(data: string): Promise<void> {
  await withCollection({ data }, (collection) =>
    collection.write(async ({ tx }) => {
      await changePreferences(tx, { learnInBackground: false });
      await tx
        .updateTable("items")
        .set((item) => ({
          status: "review",
          reviewReason: "unsure",
          origin: "model",
          confidence: item(item(item("key", "%", 997), "+", 1), "/", 1000.5),
        }))
        .where((item) => item(item("key", "%", 50), "!=", 0))
        .execute();
    }),
  );
}

/** From sending a decision to having the next item and its similar items, with nothing fetched ahead. */
async function keyPress(server: Served, { key: itemKey, version, candidates }: Item): Promise<Item> {
  await server.call("POST", "/api/decisions", { decisions: [{ itemKey, version, categoryKey: candidates[0].key }] });
  const { items } = await server.call<Routes["GET /api/review"]["output"]>("GET", "/api/review");
  await server.call("GET", `/api/items/${items[0].key}/similar`);
  return items[0];
}

async function reviewRow(bench: Bench): Promise<Row> {
  const { data } = await importMillion(bench);
  await fillReviewQueue(data);
  const server = await serveCollection(bench, data);
  let [item] = (await server.call<Routes["GET /api/review"]["output"]>("GET", "/api/review")).items;
  await server.call("POST", "/api/jobs", { kind: "train" });
  const times: number[] = [];
  for (let press = 0; press < (bench.small ? 10 : 100); press++) {
    await sleep(100);
    const began = performance.now();
    item = await keyPress(server, item);
    times.push(performance.now() - began);
  }
  const { jobs } = await server.call<Overview>("GET", "/api/overview");
  await server.stop();
  if (jobs.length === 0 && !bench.small) throw new Error("The training ended before the last key press.");
  const [median, slow] = [0.5, 0.95].map((share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)]);
  return {
    table: "Speed",
    work: "14. key press to next item in review, 1,000,000 items, while training",
    ours: `${slow.toFixed(0)} ms at the 95th percentile, ${median.toFixed(0)} ms at the median`,
    target: "100 ms",
    met: slow <= 100,
  };
}

export default (bench: Bench): Measure[] => [
  { id: "12", run: () => importRow(bench) },
  { id: "13", run: () => classifyRow(bench) },
  { id: "14", run: () => reviewRow(bench) },
];
