import { spread } from "../../learn/sample.ts";
import { pickToLabel } from "../../tasks/to-label.ts";
import { readTree } from "../category-tree.ts";
import { keysWithStatus, readItems, readSources, toItem } from "../items.ts";
import type { JobContext } from "../jobs/job.ts";
import { storedFeatures } from "../vectors.ts";
import type { StoredModel } from "./models.ts";
import { resultReader } from "./results.ts";

const POOL = 3000;
const PICKS = 60;

/** Puts the items whose labels would teach the model most at the head of the review queue. */
export async function pickForReview(
  { collection, runtime, features }: JobContext,
  { model }: StoredModel,
): Promise<void> {
  const { db, dialect } = collection;
  const rows = await readItems(db, spread(await keysWithStatus(db, ["review"]), POOL));
  const sources = await readSources(collection);
  const context = { runtime, features: storedFeatures(collection, features, rows, sources) };
  const results = rows.map(resultReader(await readTree(collection)));
  const picks =
    rows.length === 0
      ? []
      : await pickToLabel(
          rows.map((row) => toItem(row, sources)),
          results,
          PICKS,
          model,
          context,
        );
  await collection.write(async ({ tx }) => {
    await tx.deleteFrom("picks").execute();
    await dialect.insertRows(
      tx,
      "picks",
      picks.map((at, position) => ({ position, itemKey: rows[at].key })),
    );
  });
}
