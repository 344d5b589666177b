import type { SelectQueryBuilder } from "kysely";
import { counted } from "../../catalog/figures.ts";
import type { Result } from "../../catalog/result.ts";
import { openSorter, type Sorter } from "../../tasks/sorter.ts";
import { type CategoryTree, readTree } from "../category-tree.ts";
import { type ItemContent, readContent, readSources, toItem } from "../items.ts";
import type { JobContext, JobKind } from "../jobs/job.ts";
import { readJob, startFollowUps } from "../jobs/jobs.ts";
import { readPreferences } from "../settings.ts";
import type { Db } from "../store/dialect.ts";
import type { ItemRow, Tables } from "../store/tables.ts";
import { storedFeatures } from "../vectors.ts";
import { inBatches } from "./batches.ts";
import { currentModel, type StoredModel } from "./models.ts";
import { pickForReview } from "./picks.ts";
import { followEdits } from "./results.ts";
import { learnFromLabels } from "./schedule.ts";

type Open = Pick<ItemRow, "key" | "edition" | "held" | "otherCategories">;

/** Gives every item that is open to it the guess of the current model. */
export const sortJob: JobKind = {
  step: "Sorting",
  finishesQuietly: true,

  async start({ collection }) {
    const stored = await currentModel(collection);
    if (!stored) return [];
    const items = await openItems(collection.db, stored.key)
      .select((it) => it("picture", "is not", null).as("pictured"))
      .execute();
    return inBatches(items.sort((a, b) => a.key - b.key));
  },

  async batch({ itemKeys }, job) {
    const { collection } = job;
    const stored = (await currentModel(collection)) as StoredModel;
    const rows = await readContent(
      collection.db,
      (await openItems(collection.db, stored.key, itemKeys).execute()).map(({ key }) => key),
    );
    if (rows.length === 0) return;
    const results = await sortRows(job, stored, rows);
    await collection.write(async ({ tx, revision }) => {
      const tree = await readTree(collection, tx);
      const open = new Map((await openItems(tx, stored.key, itemKeys).execute()).map((item) => [item.key, item]));
      const updates = rows.flatMap(({ key, edition }, at) => {
        const item = open.get(key);
        return item?.edition === edition ? { key, ...guessColumns(results[at], item, stored, tree), revision } : [];
      });
      await collection.dialect.updateRows(tx, "items", updates);
    });
  },

  async finish(job) {
    const { collection, jobKey } = job;
    const { done } = await readJob(collection.db, jobKey);
    const stored = await currentModel(collection);
    if (stored && done > 0) await pickForReview(job, stored);
    await collection.write(async (write) => {
      await startFollowUps(write);
      await learnFromLabels(write, jobKey);
    });
    return { summary: [`Sorted ${counted(done, "item")}.`] };
  },
};

/** Not labelled, not frozen by an audit, and not yet guessed by this model or a newer one. */
function openItems(db: Db, modelKey: number, keys?: readonly number[]): SelectQueryBuilder<Tables, "items", Open> {
  const items = db.selectFrom("items").select(["key", "edition", "held", "otherCategories"]);
  const statuses = ["unsorted", "review", "suggested"] as const;
  // With keys, the status is tested in a form that no index serves, so that the keys' index is used.
  return (
    keys
      ? items.where("key", "in", keys).where("status", "not in", ["kept", "accepted"])
      : items.where("status", "in", statuses)
  )
    .where("withdrawnAt", "is", null)
    .where("auditKey", "is", null)
    .where((it) => it.or([it("modelKey", "is", null), it("modelKey", "<", modelKey)]));
}

const sorters = new WeakMap<JobContext, { modelKey: number; sort: Sorter; underWay: Set<ItemContent> }>();

async function sortRows(job: JobContext, { key, model }: StoredModel, rows: readonly ItemContent[]): Promise<Result[]> {
  const { collection, runtime } = job;
  const sources = await readSources(collection);
  const { precision } = await readPreferences(collection.db);
  let sorter = sorters.get(job);
  if (sorter?.modelKey !== key) {
    const underWay = new Set<ItemContent>();
    const features = storedFeatures(collection, job.features, underWay, sources);
    sorter = { modelKey: key, underWay, sort: openSorter(model, { precision, explain: true }, { runtime, features }) };
    sorters.set(job, sorter);
  }
  for (const row of rows) sorter.underWay.add(row);
  try {
    return await sorter.sort(rows.map((row) => toItem(row, sources)));
  } finally {
    for (const row of rows) sorter.underWay.delete(row);
  }
}

function guessColumns(result: Result, { held }: Open, stored: StoredModel, tree: CategoryTree): Partial<ItemRow> {
  const {
    candidates: [best, ...others],
    ...followed
  } = followEdits(result, stored, tree);
  const reviewReason = followed.reviewReason ?? (held ? "unsure" : null);
  return {
    status: reviewReason ? "review" : "suggested",
    categoryKey: best?.node.key ?? null,
    confidence: best?.confidence ?? 0,
    reviewReason,
    alternatives: JSON.stringify(others.map(({ node, confidence }) => [node.key, Number(confidence.toFixed(4))])),
    explanation: result.explanation ? JSON.stringify(result.explanation) : null,
    problem: result.pictureProblem?.slice(0, 500) ?? null,
    origin: "model",
    modelKey: stored.key,
  };
}
