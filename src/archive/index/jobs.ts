import { chunks } from "../../collection/items.ts";
import type { Batch, JobKind } from "../../collection/jobs/job.ts";
import { readPreferences } from "../../collection/settings.ts";
import { sortingAhead } from "../../collection/sorting/schedule.ts";
import type { VectorSignal } from "../../collection/store/tables.ts";
import type { Context } from "../../methods/method.ts";
import { embedItems, lackingVectors } from "./embed.ts";
import { chooseEncoder } from "./encoders.ts";
import { SearchIndex } from "./search-index.ts";

/** This many texts take a few seconds, so they get their vectors before an import or a `search` ends. */
export const FEW_TEXTS = 20_000;

const BATCH = { meaning: 2048, picture: 256 };

/** The batches that would give every item its vector; none if more than `most` lack one, or no encoder can be had. */
export async function planVectors(
  index: SearchIndex,
  context: Context,
  signal: VectorSignal,
  most = Number.POSITIVE_INFINITY,
): Promise<Batch[]> {
  const { collection } = index;
  await index.current();
  if (!(await readPreferences(collection.db)).signals.includes(signal)) return [];
  const lacking = async (): Promise<number[][]> => lackingVectors(await index.current(), signal);
  const count = (blocks: number[][]): number => blocks.reduce((sum, { length }) => sum + length, 0);
  const before = count(await lacking());
  if (before > most || (before === 0 && (signal === "picture" || index.columns.lastKey === 0))) return [];
  if (!(await chooseEncoder(collection, context, signal, index.columns.lastKey))) return [];
  // Another encoder may have been chosen, for which every item lacks a vector.
  const blocks = await lacking();
  return count(blocks) > most
    ? []
    : blocks.flatMap((keys) => chunks(keys, BATCH[signal])).map((itemKeys) => ({ itemKeys }));
}

export const indexJob: JobKind = {
  step: "Reading meaning for search",
  async start(context) {
    const { collection, runtime } = context;
    // Training and sorting store many of the same vectors, and this job follows them again.
    const most = (await sortingAhead(collection.db)) ? 0 : FEW_TEXTS;
    return planVectors(new SearchIndex(collection, runtime), context, "meaning", most);
  },
  batch: ({ itemKeys }, { collection, features }) => embedItems(collection, features, "meaning", itemKeys),
};

export function vectorsJob(signal: VectorSignal): JobKind {
  return {
    step: signal === "meaning" ? "Reading meaning for search" : "Reading pictures for search",
    start: (context) => planVectors(new SearchIndex(context.collection, context.runtime), context, signal),
    batch: ({ itemKeys }, { collection, features }) => embedItems(collection, features, signal, itemKeys),
  };
}
