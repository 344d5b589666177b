import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { withCollection } from "../../src/archive/open.ts";
import { number } from "../../src/catalog/figures.ts";
import { changePreferences } from "../../src/collection/settings.ts";
import { packageFile } from "../../src/io/package-file.ts";
import type { Item, Overview, Routes } from "../../src/server/api-types.ts";
import { type Run, timeProcess } from "../process.ts";
import { inBrowser, type Served, serveCollection } from "../served.ts";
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

/** From a key press in Chromium until the next item has been painted. */
async function keyPress(page: Page): Promise<number> {
  const shown = await page.locator(".candidates").elementHandle();
  const watch = await page.evaluateHandle((old) => {
    const pressed = new Promise<number>((resolve) =>
      addEventListener("keydown", ({ timeStamp }) => resolve(timeStamp), { once: true, capture: true }),
    );
    const painted = async (began: number): Promise<number> => {
      do await new Promise(requestAnimationFrame);
      while (old?.isConnected || !document.querySelector(".candidates"));
      // A frame is painted between its callbacks and the next task.
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - began;
    };
    return { time: pressed.then(painted) };
  }, shown);
  await page.keyboard.press("1");
  return watch.evaluate(({ time }) => time);
}

/** The same for a program that fetches nothing ahead: it decides, then asks for the next item and its similar items. */
async function roundTrips(server: Served): Promise<number> {
  const next = async (): Promise<Item> =>
    (await server.call<Routes["GET /api/review"]["output"]>("GET", "/api/review")).items[0];
  const { key: itemKey, version, candidates } = await next();
  const began = performance.now();
  await server.call("POST", "/api/decisions", { decisions: [{ itemKey, version, categoryKey: candidates[0].key }] });
  await server.call("GET", `/api/items/${(await next()).key}/similar`);
  return performance.now() - began;
}

async function reviewRow(bench: Bench): Promise<Row[]> {
  const { data } = await importMillion(bench);
  await fillReviewQueue(data);
  const server = await serveCollection(bench, data);
  const measure = async (work: string, count: number, time: () => Promise<number>): Promise<Row> => {
    const times: number[] = [];
    while (times.length < (bench.small ? 10 : count)) times.push(await sleep(100).then(time));
    const [median, slow] = [0.5, 0.95].map((share) => times.sort((a, b) => a - b)[Math.floor(share * times.length)]);
    return {
      table: "Speed",
      work,
      ours: `${slow.toFixed(0)} ms at the 95th percentile, ${median.toFixed(0)} ms at the median`,
      target: "100 ms",
      met: slow <= 100,
    };
  };
  const rows = await inBrowser(server, async (page) => {
    await page.goto(`${server.url}/staff/review`);
    await page.locator(".candidates").waitFor();
    await server.call("POST", "/api/jobs", { kind: "train" });
    return [
      await measure("14. key press to next item in review, 1,000,000 items, while training", 100, () => keyPress(page)),
      await measure("the same through the API, with nothing fetched ahead", 40, () => roundTrips(server)),
    ];
  });
  const { jobs } = await server.call<Overview>("GET", "/api/overview");
  await server.stop();
  if (jobs.length === 0 && !bench.small) throw new Error("The training ended before the last key press.");
  return rows;
}

export default (bench: Bench): Measure[] => [
  { id: "12", run: () => importRow(bench) },
  { id: "13", run: () => classifyRow(bench) },
  { id: "14", run: () => reviewRow(bench) },
];
