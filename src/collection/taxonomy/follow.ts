import { type CategoryTree, readTree } from "../category-tree.ts";
import type { Write } from "../collection.ts";
import { chunks, otherKeys } from "../items.ts";
import type { JobKind } from "../jobs/job.ts";
import { readJob, startFollowUps, startJob } from "../jobs/jobs.ts";
import { followed, historyRow, STANDING } from "../review/standing.ts";
import { readPreferences } from "../settings.ts";
import { sortArrivals } from "../sorting/schedule.ts";

export const ITEMS_A_MOVE = 1000;

interface Edit {
  /** What the history calls it. */
  readonly edit: string;
  /** The categories that it took out of the taxonomy. */
  readonly categoryKeys: readonly number[];
}

/**
 * Moves the items of the categories that have gone since `before`: the first at once, and the others in a job, so that
 * nobody waits for a large category. Until then, readers follow the tree.
 */
export async function followEdit(write: Write, before: CategoryTree, edit: string): Promise<void> {
  const tree = await readTree(write.collection, write.tx);
  const categoryKeys = before.nodes.flatMap(({ key }) => (tree.get(key) ? [] : key));
  if (categoryKeys.length === 0) return;
  const items = write.tx.selectFrom("items").select("key").where("categoryKey", "in", categoryKeys);
  const first = (await items.limit(ITEMS_A_MOVE).execute()).map(({ key }) => key);
  if (first.length > 0) await moveItems(write, first, edit);
  await startJob(write, "follow", { edit, categoryKeys } satisfies Edit);
}

export const followJob: JobKind<Edit> = {
  step: "Moving items",

  async start({ collection: { db }, input: { categoryKeys } }) {
    const items = db.selectFrom("items").select(["key", "otherCategories"]);
    const gone = new Set(categoryKeys);
    const inOne = await items.where("categoryKey", "in", categoryKeys).execute();
    const inSeveral = await items.where("otherCategories", "is not", null).execute();
    const alsoInOne = inSeveral.filter((item) => otherKeys(item).some((key) => gone.has(key)));
    const keys = [...new Set([...inOne, ...alsoInOne].map(({ key }) => key))].sort((a, b) => a - b);
    return chunks(keys, ITEMS_A_MOVE).map((itemKeys) => ({ itemKeys }));
  },

  batch: ({ itemKeys }, { collection, input }) => collection.write((write) => moveItems(write, itemKeys, input.edit)),

  finish: ({ collection, jobKey }) =>
    collection.write(async (write) => {
      if ((await readJob(write.tx, jobKey)).done === 0) return;
      await startFollowUps(write);
      if ((await readPreferences(write.tx)).learnInBackground) await sortArrivals(write, { retrain: false });
    }),
};

async function moveItems(write: Write, keys: readonly number[], edit: string): Promise<void> {
  const { tx, collection, revision } = write;
  const tree = await readTree(collection, tx);
  const items = await tx.selectFrom("items").select(STANDING).where("key", "in", keys).execute();
  const changes = items.flatMap((before) => {
    const after = followed(before, tree);
    if (after.categoryKey !== before.categoryKey) return { before, after: { ...after, version: before.version + 1 } };
    return after.otherCategories === before.otherCategories ? [] : { before, after };
  });
  await collection.dialect.updateRows(
    tx,
    "items",
    changes.map(({ after }) => ({ ...after, revision })),
  );
  await collection.dialect.insertRows(
    tx,
    "history",
    changes
      .filter(({ before, after }) => after.version > before.version)
      .map(({ before, after }) => historyRow(write, before, after, { origin: "taxonomy", author: edit })),
  );
}
