import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { withCollection } from "../../src/archive/open.ts";
import type { Collection } from "../../src/collection/collection.ts";
import { readJob, startJob, unfinishedJobs } from "../../src/collection/jobs/jobs.ts";
import { Cluster, until } from "../../test/cluster.ts";
import { runOrdeal } from "../../test/ordeal.ts";
import { query } from "../../test/postgres-server.ts";
import { benchPostgres } from "../postgres.ts";
import { enlarged, openSet, readTable, type Table, withoutCategory, writeTable } from "../sets.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const OFFERS = 200_000;
const COPIES = 2;
// Enough for the compiler to have done its work.
const WARM_UP = 2000;
const POLL_MS = 200;

export default (bench: Bench): Measure[] => [
  { id: "17", set: "coldstorage", run: () => twoWorkers(bench) },
  { id: "costs", run: () => costs(bench) },
  { id: "ordeal", run: () => ordeal(bench) },
];

async function withCluster<T>(
  bench: Bench,
  work: (cluster: Cluster, collection: Collection, url: string) => Promise<T>,
): Promise<T> {
  const postgres = await benchPostgres(bench);
  const store = { data: mkdtempSync(join(bench.scratch, "cluster-")), databaseUrl: postgres.url };
  const cluster = new Cluster(store);
  try {
    return await withCollection(store, (collection) => work(cluster, collection, postgres.url));
  } finally {
    await cluster.stop();
    postgres.remove();
  }
}

/** Seconds from asking for a job to its end. It returns once the jobs that follow have ended too. */
async function timeJob(collection: Collection, kind: string, input?: object): Promise<number> {
  const key = await collection.write((write) => startJob(write, kind, input));
  await until(async () => (await unfinishedJobs(collection.db)).length === 0, POLL_MS);
  const { createdAt, endedAt, error } = await readJob(collection.db, key);
  if (error) throw new Error(error);
  return ((endedAt as number) - createdAt) / 1000;
}

function rate(items: number, seconds: number): string {
  return `${Math.round(items / seconds).toLocaleString("en")} items/s`;
}

async function twoWorkers(bench: Bench): Promise<Row> {
  const set = await openSet(bench, "coldstorage");
  const tested = readTable(set.items);
  // A lone worker would remember a repeated title, and so have less to do than the pair.
  const items = Array.from({ length: COPIES }, (_, copy) =>
    tested.map((row) => ({ ...row, id: `${row.id}-${copy}`, title: `${row.title} x${copy}` })),
  ).flat();
  const file = writeTable(join(set.folder, "copies.csv"), items);
  return withCluster(bench, async (cluster, collection) => {
    const workers = await Promise.all([cluster.worker("--no-cache"), cluster.worker("--no-cache")]);
    await timeJob(collection, "import", { file: set.train });
    await timeJob(collection, "train");
    await timeJob(collection, "import", { file, sort: false });
    /** Seconds to sort the first so many of the items from nothing. */
    const sort = async (count: number): Promise<number> => {
      await collection.write(async ({ tx }) => {
        const guessed = tx.selectFrom("items").select("key").where("status", "!=", "kept").orderBy("key").limit(count);
        await tx.updateTable("items").set({ modelKey: Number.MAX_SAFE_INTEGER }).execute();
        await tx.updateTable("items").set({ modelKey: null }).where("key", "in", guessed).execute();
        await tx.deleteFrom("vectors").where("itemKey", "in", guessed).execute();
      });
      return timeJob(collection, "sort");
    };
    // The lone worker has sorted before, so the pair must have too.
    await sort(WARM_UP);
    const two = await sort(items.length);
    workers[1].process.kill();
    await workers[1].ended;
    const one = await sort(items.length);
    return {
      table: "Speed",
      work: `two workers of one thread sort ${items.length.toLocaleString("en")} items with pictures`,
      ours: `${two.toFixed(1)} s, ${rate(items.length, two)}`,
      peer: `one worker: ${one.toFixed(1)} s, ${rate(items.length, one)}`,
      ratio: one / two,
      target: "1.7×",
      met: one / two >= 1.7,
    };
  });
}

/** Fairprice's labelled titles, and many distinct unlabelled ones like them. */
async function titles(bench: Bench, count: number): Promise<{ examples: string; offers: Table }> {
  const labelled = readTable(join(bench.data, "data/fairprice/train.csv"));
  const examples = labelled.map(({ id, title, category }) => ({ id: `example-${id}`, title, category }));
  return {
    examples: writeTable(join(bench.scratch, "labelled-titles.csv"), examples),
    offers: withoutCategory(readTable(await enlarged(bench, count))),
  };
}

/** What sizing rests on. One batch runs at a time, so the database's busy time holds no wait for the write lock. */
async function costs(bench: Bench): Promise<Row[]> {
  const { examples, offers } = await titles(bench, OFFERS / 8);
  const file = writeTable(join(bench.scratch, "unlabelled-titles.csv"), offers);
  return withCluster(bench, async (cluster, collection, url) => {
    const work = async (kind: string, input?: object): Promise<number> => {
      const worker = await cluster.worker("--no-cache", "--concurrency", "1");
      const seconds = await timeJob(collection, kind, input);
      // A session reports its times when it ends.
      worker.process.kill();
      await worker.ended;
      return seconds;
    };
    const spent = async (): Promise<Record<string, number>> => {
      const [totals] = await query(
        url,
        `select active_time + idle_in_transaction_time as ms, pg_database_size(datid)::float as stored,
          (pg_current_wal_lsn() - '0/0')::float as logged from pg_stat_database where datname = current_database()`,
      );
      return totals;
    };
    const measure = async (name: string, kind: string, input?: object): Promise<Row> => {
      const [before, seconds, after] = [await spent(), await work(kind, input), await spent()];
      const each = (total: string, scale = 1): number =>
        Math.round((scale * (after[total] - before[total])) / offers.length);
      return {
        table: "Costs on PostgreSQL",
        work: `${name} ${offers.length.toLocaleString("en")} titles, one worker of one thread`,
        ours: `${rate(offers.length, seconds)}; with indexing, an item takes ${each("ms", 1000)} µs of the database, ${each("stored")} bytes stored and ${each("logged")} logged`,
      };
    };
    await work("import", { file: examples });
    await work("train");
    return [await measure("import", "import", { file, sort: false }), await measure("sort", "sort")];
  });
}

async function ordeal(bench: Bench): Promise<Row> {
  // Even a trial needs enough batches to keep three workers busy.
  const { examples, offers } = await titles(bench, bench.small ? 24 * OFFERS : OFFERS);
  const folder = mkdtempSync(join(bench.scratch, "ordeal-"));
  const { faults, labels, runAgain } = await runOrdeal({
    postgres: await benchPostgres(bench),
    folder,
    examples,
    offers,
    env: {},
    defer: bench.defer,
  });
  const counts = (named: Readonly<Record<string, number>>): string =>
    Object.entries(named)
      .map(([name, count]) => `${name} ${count}`)
      .join(", ");
  return {
    table: "Faults",
    work: `two servers and three workers sort ${offers.length.toLocaleString("en")} items`,
    ours: `${labels} labels given meanwhile. Batches run again: ${counts(runAgain)}. Faults: ${counts(faults)}`,
    target: "no fault",
    met: Object.values(faults).every((count) => count === 0),
  };
}
