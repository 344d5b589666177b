import type { Write } from "../collection.ts";
import { found } from "../errors.ts";
import type { Db } from "../store/dialect.ts";
import type { Row } from "../store/tables.ts";
import type { Batch } from "./job.ts";

export type JobRow = Row<"jobs">;

export const UNFINISHED = ["waiting", "running"] as const;

/** Queues a job when the transaction commits. An equal job that has not started yet serves in its place. */
export async function startJob(write: Write, kind: string, input: object = {}): Promise<number> {
  const job = { kind, input: JSON.stringify(input), state: "waiting" } as const;
  const equal = await write.tx
    .selectFrom("jobs")
    .select("key")
    .where((where) => where.and(job))
    .executeTakeFirst();
  if (equal) return equal.key;
  const { key } = await write.tx
    .insertInto("jobs")
    .values({ ...job, done: 0, createdAt: write.now })
    .returning("key")
    .executeTakeFirstOrThrow();
  await addBatches(write, key, "start");
  return key;
}

export async function addBatches(
  write: Write,
  jobKey: number,
  stage: Row<"batches">["stage"],
  batches: readonly Batch[] = [{ itemKeys: [] }],
): Promise<void> {
  const { tx, collection } = write;
  const { last } = await tx
    .selectFrom("batches")
    .select(({ fn }) => fn.max("key").as("last"))
    .executeTakeFirstOrThrow();
  const rows = batches.map((batch) => ({
    jobKey,
    stage,
    input: JSON.stringify(batch),
    size: batch.itemKeys.length,
    attempts: 0,
  }));
  await collection.dialect.insertRows(tx, "batches", rows);
  const added = await tx
    .selectFrom("batches")
    .select("key")
    .where("key", ">", last ?? 0)
    .orderBy("key")
    .execute();
  for (const { key } of added) write.queued.push(key);
}

export async function readJob(db: Db, key: number): Promise<JobRow> {
  return found(await db.selectFrom("jobs").selectAll().where("key", "=", key).executeTakeFirst(), "job");
}

export function unfinishedJobs(db: Db): Promise<JobRow[]> {
  return db.selectFrom("jobs").selectAll().where("state", "in", UNFINISHED).orderBy("key").execute();
}

export async function lastDone(db: Db, kind: string): Promise<JobRow | undefined> {
  return db
    .selectFrom("jobs")
    .selectAll()
    .where("kind", "=", kind)
    .where("state", "=", "done")
    .orderBy("key", "desc")
    .limit(1)
    .executeTakeFirst();
}

/** Lets the layers above catch up with changed items or categories. */
export async function startFollowUps(write: Write): Promise<void> {
  for (const kind of write.collection.extensions.flatMap(({ followUps }) => followUps ?? []))
    await startJob(write, kind);
}

/** Ends a job that is unfinished, and drops its remaining batches. What it has stored stays. */
export async function endJob(
  { tx, now }: Write,
  key: number,
  ending: Pick<JobRow, "state"> & Partial<Pick<JobRow, "result" | "error">>,
): Promise<void> {
  await tx
    .updateTable("jobs")
    .set({ ...ending, endedAt: now })
    .where("key", "=", key)
    .where("state", "in", UNFINISHED)
    .execute();
  await tx.deleteFrom("batches").where("jobKey", "=", key).execute();
}
