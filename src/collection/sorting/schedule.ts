import { readTree } from "../category-tree.ts";
import type { Write } from "../collection.ts";
import { startJob, unfinishedJobs } from "../jobs/jobs.ts";
import { readPreferences, readSetting } from "../settings.ts";
import type { Db } from "../store/dialect.ts";

/** The setting `learnt`: how much of the history the last training saw. */
export interface Learnt {
  readonly historyKey: number;
  readonly examples: number;
}

async function canLearn({ collection, tx }: Write): Promise<boolean> {
  const open = tx.selectFrom("items").select("key").where("status", "in", ["unsorted", "review", "suggested"]).limit(1);
  return (await readTree(collection, tx)).assignable.length >= 2 && (await open.executeTakeFirst()) !== undefined;
}

/** After an import or a new taxonomy. Nothing is trained while every item has a label. */
export async function sortArrivals(write: Write, { retrain }: { retrain: boolean }): Promise<void> {
  if (await canLearn(write)) await startSorting(write, { retrain });
}

export async function startSorting(write: Write, { retrain }: { retrain: boolean }): Promise<number> {
  const model = await write.tx.selectFrom("models").select("key").limit(1).executeTakeFirst();
  return startJob(write, model && !retrain ? "sort" : "train");
}

/** Whether a sort is still to reach its last step, which starts the follow-ups. Every training leads to one. */
export async function sortingAhead(db: Db): Promise<boolean> {
  const ahead = db
    .selectFrom("batches")
    .innerJoin("jobs", "jobs.key", "jobKey")
    .select("jobKey")
    .where((it) => it.or([it("kind", "=", "train"), it("kind", "=", "sort").and("stage", "!=", "finish")]));
  return (await ahead.limit(1).executeTakeFirst()) !== undefined;
}

export async function learnFromEdit(write: Write): Promise<void> {
  if ((await readPreferences(write.tx)).learnInBackground) await sortArrivals(write, { retrain: true });
}

/** Trains once the labels have grown by a twentieth, and the round before has ended. */
export async function learnFromLabels(write: Write, endingJobKey?: number): Promise<void> {
  const { tx } = write;
  const { historyKey = 0, examples = 0 } = (await readSetting<Learnt>(tx, "learnt")) ?? {};
  const enough = Math.min(500, Math.max(10, Math.ceil(examples / 20)));
  const labels = tx.selectFrom("history").select("key").where("key", ">", historyKey).where("origin", "=", "person");
  if (
    !(await labels
      .limit(1)
      .offset(enough - 1)
      .executeTakeFirst())
  )
    return;
  const busy = (await unfinishedJobs(tx)).some(
    ({ key, kind }) => key !== endingJobKey && ["train", "sort"].includes(kind),
  );
  if (!busy) await learnFromEdit(write);
}
