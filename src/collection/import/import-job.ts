import { basename } from "node:path";
import { InputError, type Place } from "../../catalog/errors.ts";
import { counted, number } from "../../catalog/figures.ts";
import type { Catalogue, ReadOptions } from "../../formats/catalogue.ts";
import { openCatalogue } from "../../formats/open-catalogue.ts";
import { readTree } from "../category-tree.ts";
import { SOURCE_COLUMN } from "../export-layout.ts";
import { chunks } from "../items.ts";
import type { JobContext, JobKind } from "../jobs/job.ts";
import { readJob, startFollowUps } from "../jobs/jobs.ts";
import { readPreferences } from "../settings.ts";
import { sortArrivals } from "../sorting/schedule.ts";
import { type Arrival, arrivalReader } from "./arrivals.ts";
import { earlierLayout } from "./earlier-layout.ts";
import { KeySet } from "./key-set.ts";
import { admitLabels, collectLabels } from "./labels.ts";
import { folderAfterImport, guessSource } from "./sources.ts";
import { type ImportCounts, type ImportRun, NO_COUNTS, storeBatch } from "./store-batch.ts";

// A commit rewrites every index page that it touched, so few large ones are cheaper; staff wait for at most one.
const ITEMS_A_WRITE = 4000;

export interface ImportInput {
  /** Absolute, or within the data folder. */
  readonly file: string;
  /** Read in place of the file, which only the machine that asked may have. */
  readonly copy?: string;
  readonly read?: Omit<ReadOptions, "taxonomy">;
  readonly source?: string;
  /** Withdraws the source's items that the file lacks. */
  readonly replace?: boolean;
  /** The file and its pictures were uploaded. */
  readonly upload?: boolean;
  /** Overrides the preference `sortOnArrival`. */
  readonly sort?: boolean;
  readonly newTaxonomy?: boolean;
}

export interface ImportResult extends ImportCounts {
  readonly source: string;
  readonly items: number;
  readonly summary: string[];
}

type Job = JobContext<ImportInput>;

/**
 * One worker streams the file: rows enter under the store's one write lock, so more would gain nothing, and their keys
 * keep the file's order. The sorting that follows is what spreads.
 */
export const importJob: JobKind<ImportInput> = {
  step: "Importing",
  async finish(job): Promise<ImportResult> {
    const { collection, input, runtime } = job;
    const { taxonomy } = await readTree(collection);
    const options = { ...input.read, taxonomy: taxonomy.categories.length > 0 ? taxonomy : undefined };
    const open = (): Promise<Catalogue> => openCatalogue(collection.path(input.copy ?? input.file), options);
    const catalogue = await open();
    const total = catalogue.format === "photos" ? undefined : await check(job, await open());
    const read = arrivalReader(collection, catalogue, input.upload === true);
    let run: ImportRun | undefined;
    let position = 0;
    for await (const batch of total === undefined ? catalogue.batches() : gathered(catalogue.batches())) {
      if (total === undefined) await admitLabels(collection, collectLabels(new Map(), batch, catalogue.name));
      for (const items of chunks(batch, ITEMS_A_WRITE)) {
        runtime.signal?.throwIfAborted();
        const arrivals = await read(items);
        run ??= await begin(job, catalogue, arrivals);
        position += items.length;
        await store(job, run, arrivals, position);
        runtime.progress({ step: "Importing", done: position, total });
      }
    }
    if (!run) throw new InputError("this file has a header and no rows.", { file: catalogue.name });
    return end(job, run, position);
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
  if (catalogue.header.includes(SOURCE_COLUMN)) {
    throw new InputError("this export holds several sources, and an import takes one. Export each with --source.", {
      file,
    });
  }
  const labels = new Map<string, Place>();
  let done = 0;
  for await (const items of catalogue.batches()) {
    runtime.signal?.throwIfAborted();
    collectLabels(labels, items, file);
    done += items.length;
    runtime.progress({ step: "Checking the file", done });
  }
  await admitLabels(collection, labels);
  return done;
}

async function begin(
  { collection, jobKey, input }: Job,
  catalogue: Catalogue,
  first: readonly Arrival[],
): Promise<ImportRun> {
  const { db } = collection;
  const { format, columns, pictureFolder } = catalogue;
  const name = input.source ?? (await guessSource(db, input.file, first));
  const folder = input.upload
    ? undefined
    : await folderAfterImport(db, name, pictureFolder, first, input.replace === true);
  const header = JSON.stringify(catalogue.header);
  return collection.write(async ({ tx }) => {
    const source = await tx
      .insertInto("sources")
      .values({ name, folder })
      .onConflict((conflict) => conflict.column("name").doUpdateSet({ name, folder }))
      .returning("key")
      .executeTakeFirstOrThrow();
    const imports = await tx.selectFrom("imports").selectAll().where("sourceKey", "=", source.key).execute();
    const record = {
      sourceKey: source.key,
      jobKey,
      file: input.file,
      format,
      header,
      columns: JSON.stringify(columns),
      jsonColumns: JSON.stringify(catalogue.jsonColumns ?? []),
      position: 0,
      counts: JSON.stringify(NO_COUNTS),
    };
    const own =
      imports.find((row) => row.jobKey === jobKey) ??
      (await tx.insertInto("imports").values(record).returning("key").executeTakeFirstOrThrow());
    const earlier = new Map(imports.map((row) => [row.key, earlierLayout(JSON.parse(row.header), catalogue)]));
    return {
      importKey: own.key,
      sourceKey: source.key,
      catalogue,
      earlier,
      seen: new KeySet(),
      photoFolder: format === "photos" ? pictureFolder : undefined,
    };
  });
}

/** A batch that an interrupted run has stored is matched again, to learn which items are missing, but not counted again. */
function store(
  { collection, jobKey }: Job,
  run: ImportRun,
  arrivals: readonly Arrival[],
  position: number,
): Promise<void> {
  return collection.writeUnsynced(async (write) => {
    const { tx } = write;
    // A worker that was frozen must not write old rows over those of a later import.
    if ((await readJob(tx, jobKey)).state !== "running") throw new InputError("The import has ended.");
    const before = await tx
      .selectFrom("imports")
      .select(["position", "counts"])
      .where("key", "=", run.importKey)
      .executeTakeFirstOrThrow();
    const added = await storeBatch(write, run, arrivals);
    if (position <= before.position) return;
    const counts: ImportCounts = JSON.parse(before.counts);
    for (const name of Object.keys(counts) as (keyof ImportCounts)[]) counts[name] += added[name];
    await tx
      .updateTable("imports")
      .set({ position, counts: JSON.stringify(counts) })
      .where("key", "=", run.importKey)
      .execute();
    // Headway shows that it was not this job that stopped the earlier workers.
    await tx.updateTable("batches").set({ attempts: 1 }).where("jobKey", "=", jobKey).execute();
  });
}

async function end({ collection, input, runtime }: Job, run: ImportRun, items: number): Promise<ImportResult> {
  const { db } = collection;
  const record = await db
    .selectFrom("imports")
    .innerJoin("sources", "sources.key", "sourceKey")
    .select(["counts", "name"])
    .where("imports.key", "=", run.importKey)
    .executeTakeFirstOrThrow();
  const others =
    run.earlier.size === 0
      ? []
      : await db
          .selectFrom("items")
          .select("key")
          .where("sourceKey", "=", run.sourceKey)
          .where("importKey", "<", run.importKey)
          .where("withdrawnAt", "is", null)
          .execute();
  const missing = others.filter(({ key }) => !run.seen.has(key));
  for (const some of input.replace ? chunks(missing, ITEMS_A_WRITE) : []) {
    runtime.signal?.throwIfAborted();
    await collection.write(({ tx, now, revision }) =>
      collection.dialect.updateRows(
        tx,
        "items",
        some.map(({ key }) => ({ key, withdrawnAt: now, revision })),
      ),
    );
  }
  const counts: ImportCounts = {
    ...JSON.parse(record.counts),
    missing: missing.length,
    withdrawn: input.replace ? missing.length : 0,
  };
  await collection.write(async (write) => {
    await startFollowUps(write);
    if (input.sort ?? (await readPreferences(write.tx)).sortOnArrival)
      await sortArrivals(write, { retrain: counts.labelled > 0 || input.newTaxonomy === true });
  });
  return {
    ...counts,
    source: record.name,
    items,
    summary: [...describe(counts, items, record.name), ...run.catalogue.notes],
  };
}

function describe(counts: ImportCounts, items: number, source: string): string[] {
  const parts = (["new", "changed", "unchanged", "missing"] as const).map((name) => `${number(counts[name])} ${name}`);
  return [
    `Imported ${counted(items, "item")} into the source "${source}": ${parts.join(", ")}.`,
    counts.missing > 0 &&
      (counts.withdrawn > 0
        ? "The missing items are withdrawn."
        : "The missing items stay. Import with --replace to withdraw them."),
    counts.ownGuesses > 0 &&
      `Not taken as labels, being Shelfmark's own guesses or retired categories: ${counted(counts.ownGuesses, "row")}.`,
    counts.overruled > 0 &&
      `A person's choice stands against the file's new label for ${counted(counts.overruled, "item")}.`,
  ].filter((line) => line !== false);
}
