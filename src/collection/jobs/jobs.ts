import type { Write } from "../collection.ts";
import type { Row } from "../store/tables.ts";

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
  await addBatch(write, key, "start");
  return key;
}

export async function addBatch(
  write: Write,
  jobKey: number,
  stage: Row<"batches">["stage"],
  itemKeys: readonly number[] = [],
): Promise<void> {
  const { key } = await write.tx
    .insertInto("batches")
    .values({ jobKey, stage, input: JSON.stringify({ itemKeys }), size: itemKeys.length, attempts: 0 })
    .returning("key")
    .executeTakeFirstOrThrow();
  write.queued.push(key);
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
