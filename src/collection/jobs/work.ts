import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Progress, Runtime } from "../../io/runtime.ts";
import { openFeatures } from "../../signals/open-features.ts";
import type { Collection } from "../collection.ts";
import { OutageError } from "../errors.ts";
import { pictureFolders, readSources } from "../items.ts";
import { checkSharedFolder } from "../shared-folder.ts";
import type { JobContext, JobKind } from "./job.ts";
import { readJob, UNFINISHED, unfinishedJobs } from "./jobs.ts";
import { jobKind } from "./kinds.ts";
import type { WorkOptions } from "./queue.ts";
import { type BatchRow, runBatch } from "./run-batch.ts";

const REPORT_MS = 500;
// An import leads to training, sorting and indexing. On a busy cluster, other people's jobs never stop coming.
const GENERATIONS = 5;
/** Two keep the threads fed while one batch reads or writes; the third lets a short job pass a training. */
export const CONCURRENCY = 3;

/** What a worker keeps between the batches of a job. Any of it can be made again. */
interface OpenJob {
  readonly context: JobContext;
  readonly stop: AbortController;
  progress?: Progress;
}

/** Takes batches until the signal aborts. A batch of items is finished first; a longer step is left for later. */
export async function work(collection: Collection, runtime: Runtime, options: WorkOptions): Promise<void> {
  const { db } = collection;
  const jobs = new LRUCache<number, OpenJob>({ max: 8, ttl: 60_000, updateAgeOnGet: true, ttlAutopurge: true });

  async function open(jobKey: number, input: string): Promise<OpenJob> {
    const stop = new AbortController();
    const own: Runtime = {
      ...runtime,
      pictureFolders: pictureFolders(await readSources(collection)),
      signal: stop.signal,
      progress(progress) {
        job.progress = progress;
      },
    };
    const context = { collection, jobKey, input: JSON.parse(input), runtime: own, features: openFeatures(own) };
    const job: OpenJob = { context, stop };
    return job;
  }

  async function report(job: OpenJob, { jobKey, stage }: BatchRow, { finishesQuietly }: JobKind): Promise<void> {
    const { progress } = job;
    job.progress = undefined;
    if (progress && (stage === "start" || (stage === "finish" && !finishesQuietly))) {
      const { step, done, total = null } = progress;
      await db
        .updateTable("jobs")
        .set({ step, done: Math.round(done), total })
        .where("key", "=", jobKey)
        .where("endedAt", "is", null)
        .execute();
    }
    if (!UNFINISHED.includes((await readJob(db, jobKey)).state as "running")) job.stop.abort();
  }

  async function run(key: number): Promise<void> {
    const taken = await collection.write(async ({ tx }) => {
      const batch = tx.updateTable("batches").where("key", "=", key).returningAll();
      const row = await batch.set((it) => ({ attempts: it("attempts", "+", 1) })).executeTakeFirst();
      if (!row) return undefined;
      const job = tx.updateTable("jobs").set({ state: "running" }).where("key", "=", row.jobKey);
      return { row, ...(await job.returning(["kind", "input"]).executeTakeFirstOrThrow()) };
    });
    if (!taken) return;
    const { row, input } = taken;
    const kind = await jobKind(collection, taken.kind);
    const opened = jobs.get(row.jobKey) ?? (await open(row.jobKey, input));
    // Another batch of the job may have opened it meanwhile, and its model need not be readied twice.
    const job = jobs.get(row.jobKey) ?? opened;
    jobs.set(row.jobKey, job);
    if (row.stage !== "batch") options.signal.throwIfAborted();
    const interrupt = (): void => job.stop.abort();
    if (row.stage !== "batch") options.signal.addEventListener("abort", interrupt);
    const timer = setInterval(() => report(job, row, kind).catch(() => {}), REPORT_MS);
    try {
      await runBatch(row, kind, job.context);
    } finally {
      clearInterval(timer);
      options.signal.removeEventListener("abort", interrupt);
    }
  }

  await checkSharedFolder(collection);
  const onTrouble = ({ message }: Error): void =>
    runtime.notice(`Work is held up, and will be tried again. ${message}`);
  await collection.queue.work(run, { ...options, onTrouble });
}

/** Works until this job and those that follow from it have ended, whoever runs them. */
export async function workThrough(collection: Collection, runtime: Runtime, jobKey = 0): Promise<void> {
  const enough = new AbortController();
  const working = work(collection, runtime, { concurrency: CONCURRENCY, signal: enough.signal });
  const watch = async (): Promise<void> => {
    let [newest, generation] = [0, 0];
    while (!enough.signal.aborted) {
      runtime.signal?.throwIfAborted();
      try {
        const jobs = (await unfinishedJobs(collection.db)).filter(({ key }) => key >= jobKey);
        if (jobs.length === 0 || (jobs[0].key > newest && ++generation > GENERATIONS)) return;
        if (jobs[0].key > newest) newest = jobs[jobs.length - 1].key;
        const [{ step, done, total }] = jobs;
        if (step) runtime.progress({ step, done, total: total ?? undefined });
      } catch (error) {
        if (!(error instanceof OutageError)) throw error;
      }
      await sleep(25);
    }
  };
  try {
    await Promise.race([working, watch()]);
  } finally {
    enough.abort();
    await working;
  }
}
