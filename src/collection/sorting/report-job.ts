import { InputError } from "../../catalog/errors.ts";
import { counted } from "../../catalog/figures.ts";
import { writeFileAtomically } from "../../io/atomic-file.ts";
import { foldOf } from "../../learn/folds.ts";
import type { Example } from "../../methods/method.ts";
import { itemKey } from "../../signals/item-key.ts";
import { fitModel } from "../../tasks/fit.ts";
import { buildReport } from "../../tasks/report.ts";
import { scoreItems } from "../../tasks/score-items.ts";
import type { JobKind } from "../jobs/job.ts";
import { readPreferences } from "../settings.ts";
import { readLesson } from "./examples.ts";

/** The current model has seen every label, so the report tests one that was trained without a fifth of them. */
export const reportJob: JobKind = {
  step: "Testing",
  async finish(job) {
    const { set, context } = await readLesson(job);
    const heldOut = ({ item }: Example): boolean => foldOf(itemKey(item), 5) === 0;
    const items = set.examples.filter(heldOut).map(({ item, categories }) => ({
      ...item,
      labels: categories.map((index) => set.taxonomy.categories[index]).map(({ id, path }) => id ?? path),
    }));
    if (items.length < 5)
      throw new InputError("There are too few labels to set some aside for a test. Review about 50 items first.");
    const { signals, precision } = await readPreferences(job.collection.db);
    const model = await fitModel(
      { ...set, examples: set.examples.filter((example) => !heldOut(example)) },
      { signals, precision },
      context,
    );
    const outcomes = await scoreItems(model, items, {}, context);
    const page = await buildReport({ subject: "a fifth of the collection's labels", model, items, outcomes }, context);
    await writeFileAtomically(job.collection.path("report.html"), page);
    return { summary: [`Tested on ${counted(items.length, "label")} that the model had not seen.`] };
  },
};
