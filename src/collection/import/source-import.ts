import { InputError } from "../../catalog/errors.ts";
import type { Catalogue, CatalogueItem } from "../../formats/catalogue.ts";
import { chunks } from "../items.ts";
import type { JobContext } from "../jobs/job.ts";
import { readJob } from "../jobs/jobs.ts";
import { type Arrival, arrivalReader } from "./arrivals.ts";
import { earlierLayout } from "./earlier-layout.ts";
import type { ImportInput } from "./input.ts";
import { KeySet } from "./key-set.ts";
import { folderAfterImport, guessSource } from "./sources.ts";
import { addCounts, type ImportCounts, type ImportRun, NO_COUNTS, storeBatch } from "./store-batch.ts";

// A commit rewrites every index page that it touched, so few large ones are cheaper; staff wait for at most one.
export const ITEMS_A_WRITE = 4000;

/** What an import does to one source. Its row of `imports` lets an interrupted job go on. */
export class SourceImport {
  readonly #job: JobContext<ImportInput>;
  readonly #catalogue: Catalogue;
  readonly #named: string | undefined;
  readonly #read: ReturnType<typeof arrivalReader>;
  #run: ImportRun | undefined;
  #position = 0;

  /** `named` is the source that the rows themselves name, in an export of several. */
  constructor(job: JobContext<ImportInput>, catalogue: Catalogue, named?: string) {
    this.#job = job;
    this.#catalogue = catalogue;
    this.#named = named;
    this.#read = arrivalReader(job.collection, catalogue, job.input.upload === true);
  }

  /** Items that an interrupted run has stored are matched again, to learn which are missing, but not counted again. */
  async add(items: readonly CatalogueItem[]): Promise<void> {
    const { collection, jobKey } = this.#job;
    const arrivals = await this.#read(items);
    this.#run ??= await this.#begin(arrivals);
    this.#position += items.length;
    const [run, position] = [this.#run, this.#position];
    await collection.writeUnsynced(async (write) => {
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
      const counts = addCounts(JSON.parse(before.counts), added);
      await tx
        .updateTable("imports")
        .set({ position, counts: JSON.stringify(counts) })
        .where("key", "=", run.importKey)
        .execute();
      // Headway shows that it was not this job that stopped the earlier workers.
      await tx.updateTable("batches").set({ attempts: 1 }).where("jobKey", "=", jobKey).execute();
    });
  }

  /** Finds the items that the file lacks, and withdraws them if asked to. Some items must have been added. */
  async end(): Promise<{ source: string; counts: ImportCounts }> {
    const { collection, input, runtime } = this.#job;
    const run = this.#run as ImportRun;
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
    return { source: record.name, counts };
  }

  async #begin(first: readonly Arrival[]): Promise<ImportRun> {
    const { collection, jobKey, input } = this.#job;
    const catalogue = this.#catalogue;
    const { db } = collection;
    const { format, columns, pictureFolder } = catalogue;
    const name = this.#named ?? input.source ?? (await guessSource(db, input.file, first));
    // In an export of several sources, the paths of each start from its own folder, and not from the file's.
    const witnesses = this.#named === undefined ? first : [];
    const folder = input.upload
      ? undefined
      : await folderAfterImport(db, name, pictureFolder, witnesses, input.replace === true);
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
}
