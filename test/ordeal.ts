import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import Papa from "papaparse";
import { CONCURRENCY } from "../src/collection/jobs/work.ts";
import { openPostgres } from "../src/collection/store/postgres-driver.ts";
import { Cluster, until } from "./cluster.ts";
import type { PostgresServer } from "./postgres-server.ts";

type Offer = Record<string, string>;

// On a busy machine a fault may come after the last batch. The items are then sorted again, and it strikes again.
const MOST_STRIKES = 10;

export interface Ordeal {
  readonly postgres: PostgresServer;
  readonly folder: string;
  /** A file with labels, to train on. */
  readonly examples: string;
  /** With `id` and `title`. Each third must fill more batches than three workers take at once. */
  readonly offers: readonly Offer[];
  readonly env: NodeJS.ProcessEnv;
  defer(cleanUp: () => unknown): void;
}

export interface Findings {
  /** Batches that BullMQ took from a dead or frozen worker, or ran again after an error, in each round. */
  readonly runAgain: Readonly<Record<string, number>>;
  /** Decisions that a server acknowledged. */
  readonly labels: number;
  /** Each is a count of what must not happen. */
  readonly faults: Readonly<Record<"missing" | "twice" | "overwritten" | "different" | "badJobs" | "badExits", number>>;
}

/**
 * Two servers and three workers import and sort the offers in three rounds, with a fault in the middle of each, while
 * a person labels the very items that are being sorted. The export is then compared with `classify` in one process.
 */
export async function runOrdeal({ postgres, folder, examples, offers, env, defer }: Ordeal): Promise<Findings> {
  const data = join(folder, "data");
  const cluster = new Cluster({ data, databaseUrl: postgres.url }, env);
  const db = openPostgres({ connectionString: postgres.url });
  defer(() => Promise.all([cluster.stop(), db.destroy()]));
  await cluster.addAdmin();
  const servers = await Promise.all([cluster.server(), cluster.server()]);
  const workers = await Promise.all([cluster.worker(), cluster.worker(), cluster.worker()]);
  await cluster.call(servers[0], "PATCH /api/preferences", { learnInBackground: false });

  const jobs = db.selectFrom("jobs").selectAll().where("kind", "in", ["import", "train", "sort"]);
  const underWay = (): Promise<unknown> => jobs.where("endedAt", "is", null).executeTakeFirst();
  const sorted = (): Promise<unknown> => until(async () => !(await underWay()), 100);
  const begun = db
    .selectFrom("batches")
    .innerJoin("jobs", "jobs.key", "jobKey")
    .select("batches.input")
    .where((where) => where.and({ kind: "sort", stage: "batch" }))
    .where("attempts", ">", 0);
  const upload = async (source: string, bytes: Uint8Array): Promise<void> => {
    const id = randomUUID();
    await cluster.call(servers[0], `PUT /api/uploads/${id}?name=${source}.csv`, bytes);
    await cluster.call(servers[1], "POST /api/imports", { upload: id, source });
  };
  await upload("examples", readFileSync(examples));
  await sorted();
  await cluster.call(servers[1], "POST /api/jobs", { kind: "train" });
  await sorted();

  const faults: Record<string, () => Promise<void>> = {
    async "two workers killed"() {
      for (const { process } of workers.splice(0, 2)) process.kill("SIGKILL");
      workers.push(...(await Promise.all([cluster.worker(), cluster.worker()])));
    },
    async "PostgreSQL crashed"() {
      await postgres.crash();
      await sleep(1000);
      await postgres.start();
    },
    async "a worker frozen"() {
      workers[0].process.kill("SIGSTOP");
      await sorted();
      workers[0].process.kill("SIGCONT");
    },
  };
  const [asked, acknowledged, runAgain] = [new Set<string>(), new Set<string>(), {} as Record<string, number>];
  const { key: categoryKey } = await db
    .selectFrom("categories")
    .select("key")
    .where("assignable", "=", 1)
    .executeTakeFirstOrThrow();
  const label = async (): Promise<void> => {
    const server = servers[asked.size % 2];
    for (const { input } of await begun.execute()) {
      const keys: number[] = JSON.parse(input).itemKeys;
      const itemKey = keys[asked.size % keys.length];
      const { id, version } = await cluster.call<{ id: string; version: number }>(server, `GET /api/items/${itemKey}`);
      asked.add(id);
      const decisions = [{ itemKey, version, categoryKey }];
      const { applied } = await cluster.call<{ applied: unknown[] }>(server, "POST /api/decisions", { decisions });
      if (applied.length > 0) acknowledged.add(id);
    }
  };
  /** Strikes while the workers sort, and returns how many batches were run again. */
  const strike = async (fault: () => Promise<void>): Promise<number> => {
    const began = Date.now();
    // More than two workers can hold, so each of the three is at work.
    await until(async () => !(await underWay()) || (await begun.execute()).length > 2 * CONCURRENCY);
    let over = false;
    // While the database is away, the person is refused and tries again.
    const labelling = until(async () => {
      await label().catch(() => {});
      return over;
    }, 500);
    try {
      await fault();
      await sorted();
    } finally {
      over = true;
    }
    await labelling;
    const { rows } = await sql`select distinct data->>'jobId' from bullmq.event
      where event in ('stalled', 'delayed') and data->>'jobId' like 'batch%' and created_at_ms >= ${began}`.execute(db);
    return rows.length;
  };
  for (const [round, [name, fault]] of Object.entries(faults).entries()) {
    await upload(`round-${round}`, Buffer.from(Papa.unparse(offers.filter((_, at) => at % 3 === round))));
    for (let strikes = 1; ; strikes++) {
      runAgain[name] = await strike(fault);
      if ((runAgain[name] > 0 && acknowledged.size > 0) || strikes === MOST_STRIKES) break;
      await db.updateTable("items").set({ modelKey: null }).execute();
      await cluster.call(servers[0], "POST /api/jobs", { kind: "sort" });
    }
  }

  // The thawed worker finishes its stale batches before it goes.
  const survivors = [...servers, ...workers];
  for (const { process } of survivors) process.kill("SIGTERM");
  const exits = await Promise.all(survivors.map(({ ended }) => ended));
  const { file } = await db.selectFrom("models").select("file").orderBy("key", "desc").executeTakeFirstOrThrow();
  const [input, alone, together] = ["offers.csv", "alone.csv", "together.csv"].map((name) => join(folder, name));
  writeFileSync(input, Papa.unparse([...offers]));
  await cluster.run("classify", input, "--model", join(data, file), "-o", alone);
  await cluster.run("export", "-o", together);

  const exported = readRows(together).filter((row) => row.shelfmark_source !== "examples");
  const byId = new Map(exported.map((row) => [row.id, row]));
  const result = (row?: Offer): string =>
    [row?.predicted_category, row?.confidence, row?.status, row?.review_reason].join();
  const labelled = await db
    .selectFrom("items")
    .select("id")
    .where((where) => where.and({ status: "kept", origin: "person", categoryKey }))
    .execute();
  const kept = new Set(labelled.map(({ id }) => id));
  return {
    runAgain,
    labels: acknowledged.size,
    faults: {
      missing: offers.filter(({ id }) => !byId.has(id)).length,
      twice: exported.length - byId.size,
      overwritten: [...acknowledged].filter((id) => !kept.has(id)).length,
      different: readRows(alone).filter(
        (row) => !(asked.has(row.id) && kept.has(row.id)) && result(row) !== result(byId.get(row.id)),
      ).length,
      badJobs: (await jobs.execute()).filter(
        ({ kind, state, done, total }) => state !== "done" || (kind === "sort" && done !== (total ?? 0)),
      ).length,
      badExits: exits.filter((status) => status !== 0).length,
    },
  };
}

function readRows(file: string): Offer[] {
  return Papa.parse<Offer>(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true }).data;
}
