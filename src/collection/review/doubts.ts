import { counted, number } from "../../catalog/figures.ts";
import { findDoubtfulLabels } from "../../tasks/doubtful-labels.ts";
import type { JobKind } from "../jobs/job.ts";
import { readPreferences } from "../settings.ts";
import { readLesson } from "../sorting/examples.ts";
import type { Db } from "../store/dialect.ts";
import type { ItemRow } from "../store/tables.ts";

const MOST_DOUBTS = 1000;

export const doubtsJob: JobKind = {
  step: "Checking labels",
  async finish(job) {
    const { collection } = job;
    const { tree, set, rows, context } = await readLesson(job);
    const found = await findDoubtfulLabels(set, context, (await readPreferences(collection.db)).signals);
    const doubts = found.slice(0, MOST_DOUBTS).map(({ example, likelier, confidence }) => {
      const { key: itemKey, version } = rows[example];
      return { itemKey, version, categoryKey: tree.assignable[likelier.index].key, confidence };
    });
    await collection.write(async ({ tx }) => {
      await tx.deleteFrom("doubts").execute();
      await collection.dialect.insertRows(tx, "doubts", doubts);
    });
    return { summary: [`Found ${counted(found.length, "doubtful label")} among ${number(rows.length)}.`] };
  },
};

/** Any later decision on an item settles its doubt. */
export function openDoubts(db: Db): Promise<(ItemRow & { likelierKey: number; likelihood: number })[]> {
  return db
    .selectFrom("doubts")
    .innerJoin("items", "items.key", "itemKey")
    .selectAll("items")
    .select(["doubts.categoryKey as likelierKey", "doubts.confidence as likelihood"])
    .where((it) =>
      it.not(
        it.exists(
          it
            .selectFrom("history")
            .select("history.key")
            .whereRef("history.itemKey", "=", "items.key")
            .whereRef("history.version", ">", "doubts.version")
            .where("outcome", "=", "applied"),
        ),
      ),
    )
    .where("withdrawnAt", "is", null)
    .orderBy("likelihood", "desc")
    .limit(200)
    .execute();
}
