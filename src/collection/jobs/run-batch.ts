import { isInputError } from "../../catalog/errors.ts";
import type { Collection, Write } from "../collection.ts";
import { OutageError } from "../errors.ts";
import type { Row } from "../store/tables.ts";
import type { Batch, JobContext, JobKind } from "./job.ts";
import { addBatches, endJob } from "./jobs.ts";

export type BatchRow = Row<"batches">;

// An attempt that neither ends nor throws took its worker down, or was under way when something else did.
const ATTEMPTS = { start: 25, batch: 6, finish: 25 };
// When this many items in a row fail alone, the fault is not theirs.
const FAILURES_IN_A_ROW = 8;

/** Does a batch's work and records that, once, however often it is run. Rejects when it should be tried again. */
export async function runBatch(row: BatchRow, kind: JobKind, context: JobContext): Promise<void> {
  const { collection, jobKey, runtime } = context;
  try {
    if (row.stage === "batch") return await runItems(row, kind, context);
    if (row.attempts > ATTEMPTS[row.stage]) throw new Error("It stopped its worker every time. Is memory short?");
    if (row.stage === "start") {
      const batches = (await kind.start?.(context)) ?? [];
      await complete(collection, row, async (write) => {
        const total = batches.reduce((sum, { itemKeys }) => sum + itemKeys.length, 0);
        if (total > 0)
          await write.tx
            .updateTable("jobs")
            .set({ step: kind.step, done: 0, total })
            .where("key", "=", jobKey)
            .execute();
        await addBatches(write, jobKey, "batch", batches);
      });
    } else {
      const result = JSON.stringify((await kind.finish?.(context)) ?? null);
      await complete(collection, row, (write) => endJob(write, jobKey, { state: "done", result }));
    }
  } catch (error) {
    if (runtime.signal?.aborted || error instanceof OutageError) throw error;
    if (!isInputError(error)) runtime.notice(`Job ${jobKey} failed: ${(error as Error).stack}`);
    const failure = {
      state: "failed",
      error: (error as Error).message,
      result: JSON.stringify({ badInput: isInputError(error) }),
    } as const;
    await complete(collection, row, (write) => endJob(write, jobKey, failure));
  }
}

async function runItems(row: BatchRow, kind: JobKind, context: JobContext): Promise<void> {
  const { itemKeys } = JSON.parse(row.input) as Batch;
  const problems = new Map<number, string>();
  if (row.attempts > ATTEMPTS.batch && itemKeys.length > 1) {
    const singles = itemKeys.map((key) => ({ itemKeys: [key] }));
    return complete(context.collection, row, (write) => addBatches(write, row.jobKey, "batch", singles));
  }
  if (row.attempts > ATTEMPTS.batch) problems.set(itemKeys[0], "it stops the worker that reads it");
  else if (await failure(itemKeys, kind, context)) {
    let inARow = 0;
    for (const key of itemKeys) {
      const error = await failure([key], kind, context);
      inARow = error ? inARow + 1 : 0;
      if (inARow === FAILURES_IN_A_ROW) throw error;
      if (error) problems.set(key, error.message.slice(0, 500));
    }
  }
  await complete(context.collection, row, async ({ tx, revision }) => {
    for (const [key, problem] of problems) {
      const item = tx.updateTable("items").where("key", "=", key);
      await item.set({ problem, revision }).execute();
      await item.set({ status: "review", reviewReason: "unsure" }).where("status", "=", "unsorted").execute();
    }
    await tx
      .updateTable("jobs")
      .set((job) => ({ done: job("done", "+", row.size) }))
      .where("key", "=", row.jobKey)
      .execute();
  });
}

async function failure(itemKeys: readonly number[], kind: JobKind, context: JobContext): Promise<Error | undefined> {
  try {
    await kind.batch?.({ itemKeys }, context);
    return undefined;
  } catch (error) {
    context.runtime.signal?.throwIfAborted();
    if (error instanceof OutageError) throw error;
    return error as Error;
  }
}

/** Whoever deletes the row records the work. The last batch of a job queues its finish. */
function complete(
  collection: Collection,
  { key, jobKey }: BatchRow,
  record: (write: Write) => Promise<void>,
): Promise<void> {
  return collection.write(async (write) => {
    const { tx } = write;
    if (!(await tx.deleteFrom("batches").where("key", "=", key).returning("key").executeTakeFirst())) return;
    await record(write);
    const left = await tx.selectFrom("batches").select("key").where("jobKey", "=", jobKey).limit(1).executeTakeFirst();
    const running = await tx
      .selectFrom("jobs")
      .select("key")
      .where("key", "=", jobKey)
      .where("state", "=", "running")
      .executeTakeFirst();
    if (running && !left) await addBatches(write, jobKey, "finish");
  });
}
