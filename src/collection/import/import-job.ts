import { basename } from "node:path";
import { InputError, type Place } from "../../catalog/errors.ts";
import type { Catalogue } from "../../formats/catalogue.ts";
import { openCatalogue } from "../../formats/open-catalogue.ts";
import { readTree } from "../category-tree.ts";
import { chunks } from "../items.ts";
import type { JobContext, JobKind } from "../jobs/job.ts";
import { startFollowUps } from "../jobs/jobs.ts";
import { readPreferences } from "../settings.ts";
import { sortArrivals } from "../sorting/schedule.ts";
import { withOtherBranches } from "../taxonomy/other-branches.ts";
import type { ImportInput } from "./input.ts";
import { admitLabels, collectLabels } from "./labels.ts";
import { bySource, namesSources, sourceCheck, withoutSources } from "./several-sources.ts";
import { ITEMS_A_WRITE, SourceImport } from "./source-import.ts";
import { addCounts, NO_COUNTS } from "./store-batch.ts";
import { type ImportResult, summarise } from "./summary.ts";

type Job = JobContext<ImportInput>;

/**
 * One worker streams the file: rows enter under the store's one write lock, so more would gain nothing, and their keys
 * keep the file's order. The sorting that follows is what spreads.
 */
export const importJob: JobKind<ImportInput> = {
  step: "Importing",
  async finish(job): Promise<ImportResult> {
    const { collection, input, runtime } = job;
    const taxonomy = await withOtherBranches(collection.db, (await readTree(collection)).taxonomy);
    const options = { ...input.read, taxonomy: taxonomy.categories.length > 0 ? taxonomy : undefined };
    const open = (): Promise<Catalogue> => openCatalogue(collection.path(input.copy ?? input.file), options);
    const catalogue = await open();
    const total = catalogue.format === "photos" ? undefined : await check(job, await open());
    const parts = new Map<string | undefined, SourceImport>();
    let done = 0;
    for await (const batch of total === undefined ? catalogue.batches() : gathered(catalogue.batches())) {
      if (total === undefined) await admitLabels(collection, collectLabels(new Map(), batch, catalogue.name));
      for (const [source, all] of bySource(catalogue, batch)) {
        for (const items of chunks(all, ITEMS_A_WRITE)) {
          runtime.signal?.throwIfAborted();
          const part = parts.get(source) ?? new SourceImport(job, withoutSources(catalogue), source);
          parts.set(source, part);
          await part.add(items);
          done += items.length;
          runtime.progress({ step: "Importing", done, total });
        }
      }
    }
    if (done === 0) throw new InputError("this file has a header and no rows.", { file: catalogue.name });

    const ends = [];
    for (const part of parts.values()) ends.push(await part.end());
    const counts = ends.map((end) => end.counts).reduce(addCounts, NO_COUNTS);
    await collection.write(async (write) => {
      await startFollowUps(write);
      if (input.sort ?? (await readPreferences(write.tx)).sortOnArrival)
        await sortArrivals(write, { retrain: counts.labelled > 0 || input.newTaxonomy === true });
    });
    return summarise(
      counts,
      done,
      ends.map((end) => end.source),
      catalogue.notes,
    );
  },
};

async function* gathered<T>(batches: AsyncIterable<readonly T[]>): AsyncIterable<T[]> {
  const held: T[] = [];
  for await (const batch of batches) {
    for (const item of batch) held.push(item);
    if (held.length >= ITEMS_A_WRITE) yield held.splice(0, ITEMS_A_WRITE);
  }
  yield held;
}

/** Reads the whole file first, so that a fault in its last row stops the import before any item has changed. */
async function check({ collection, runtime, input }: Job, catalogue: Catalogue): Promise<number> {
  const file = input.upload ? basename(catalogue.name) : catalogue.name;
  const checkSources = namesSources(catalogue) ? await sourceCheck(collection.db, catalogue, file, input) : undefined;
  const labels = new Map<string, Place>();
  let done = 0;
  for await (const items of catalogue.batches()) {
    runtime.signal?.throwIfAborted();
    checkSources?.(items);
    collectLabels(labels, items, file);
    done += items.length;
    runtime.progress({ step: "Checking the file", done });
  }
  await admitLabels(collection, labels);
  return done;
}
