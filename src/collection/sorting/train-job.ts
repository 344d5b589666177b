import { mkdir } from "node:fs/promises";
import { counted } from "../../catalog/figures.ts";
import { spread } from "../../learn/sample.ts";
import { fitModel } from "../../tasks/fit.ts";
import { saveModel } from "../../tasks/model-file.ts";
import { chunks, readContent, readSources } from "../items.ts";
import type { JobKind } from "../jobs/job.ts";
import { startJob } from "../jobs/jobs.ts";
import { readPreferences, writeSetting } from "../settings.ts";
import { itemVectors } from "../vectors.ts";
import { readLesson } from "./examples.ts";
import { removeOldModelFiles } from "./models.ts";
import type { Learnt } from "./schedule.ts";

const PICTURES_A_BATCH = 128;
const MOST_PICTURES = 20_000;

/** Its batches encode the examples' pictures, on all workers. One of them then fits the model. */
export const trainJob: JobKind = {
  step: "Reading pictures",

  async start({ collection: { db } }) {
    if (!(await readPreferences(db)).signals.includes("picture")) return [];
    const pictured = await db
      .selectFrom("items")
      .select("key")
      .where("status", "=", "kept")
      .where("picture", "is not", null)
      .orderBy("key")
      .execute();
    const stored = await db.selectFrom("vectors").select("itemKey").where("signal", "=", "picture").execute();
    const encoded = new Set(stored.map(({ itemKey }) => itemKey));
    const keys = spread(pictured, MOST_PICTURES).flatMap(({ key }) => (encoded.has(key) ? [] : key));
    return chunks(keys, PICTURES_A_BATCH).map((itemKeys) => ({ itemKeys }));
  },

  async batch({ itemKeys }, { collection, features }) {
    const items = await readContent(collection.db, itemKeys);
    await itemVectors(
      collection,
      features,
      "picture",
      await features.choosePictureEncoder(),
      items,
      await readSources(collection),
    );
  },

  async finish(job) {
    const { collection, jobKey, runtime } = job;
    const { db } = collection;
    runtime.progress({ step: "Learning", done: 0 });
    const revision = await collection.revision();
    const { last } = await db
      .selectFrom("history")
      .select(({ fn }) => fn.max("key").as("last"))
      .executeTakeFirstOrThrow();
    const { tree, set, context } = await readLesson(job);
    const { signals, precision } = await readPreferences(db);
    const model = await fitModel(set, { signals, precision }, context);
    runtime.signal?.throwIfAborted();

    // The revision is in the name, so a second run never replaces the file of a recorded model with another.
    const file = `models/${jobKey}-${revision}.model`;
    await mkdir(collection.path("models"), { recursive: true });
    await saveModel(model, collection.path(file));
    const examples = set.examples.length;
    const accuracy =
      model.trials.length > 0 ? model.trials.filter(({ correct }) => correct).length / model.trials.length : null;
    await collection.write(async (write) => {
      const { tx, now } = write;
      if (await tx.selectFrom("models").select("key").where("revision", ">=", revision).executeTakeFirst()) return;
      const categoryKeys = JSON.stringify(tree.assignable.map(({ key }) => key));
      await tx
        .insertInto("models")
        .values({
          file,
          categoryKeys,
          examples,
          accuracy,
          notes: JSON.stringify(model.notes),
          revision,
          createdAt: now,
        })
        .execute();
      await writeSetting(tx, "learnt", { historyKey: last ?? 0, examples } satisfies Learnt);
      await startJob(write, "sort");
    });
    await removeOldModelFiles(collection);
    const estimate = accuracy === null ? "" : ` About ${Math.round(accuracy * 100)}% of its guesses should be right.`;
    const source = examples > 0 ? counted(examples, "label") : "the categories' names";
    return { summary: [`Learnt from ${source}.${estimate}`, ...model.notes] };
  },
};
