import { randomUUID } from "node:crypto";
import { constants, copyFile, mkdir, rm, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { withCollection } from "../archive/open.ts";
import { InputError } from "../catalog/errors.ts";
import type { Collection, CollectionOptions } from "../collection/collection.ts";
import type { ImportInput } from "../collection/import/input.ts";
import { readTaxonomyFor, startImport } from "../collection/import/start.ts";
import type { ImportResult } from "../collection/import/summary.ts";
import { spool } from "../collection/import/uploads.ts";
import { endJob } from "../collection/jobs/jobs.ts";
import { workThrough } from "../collection/jobs/work.ts";
import { countStatuses, type StatusCounts } from "../collection/overview.ts";
import { checkSharedFolder } from "../collection/shared-folder.ts";
import type { ReadOptions } from "../formats/catalogue.ts";
import type { TaxonomyOptions } from "../formats/taxonomy/read.ts";
import { explainFileError } from "../io/file-errors.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";

export interface ImportOptions
  extends CollectionOptions,
    RuntimeOptions,
    Omit<ReadOptions, "taxonomy">,
    TaxonomyOptions,
    Pick<ImportInput, "source" | "replace" | "sort"> {
  /** A taxonomy file, whose categories are added to the collection's. */
  readonly taxonomy?: string;
}

export interface ImportSummary extends ImportResult {
  /** Of the whole collection. */
  readonly statuses: StatusCounts;
}

/** Imports a catalogue, a folder of photos or `-`, and works until the new items are sorted. */
export async function importItems(path: string, options: ImportOptions = {}): Promise<ImportSummary> {
  const { columns, ignoreLabels, sheet, encoding, source, replace, sort } = options;
  if (source?.trim() === "") throw new InputError("--source needs a name.");
  const found =
    path === "-" ? undefined : await stat(path).catch((error) => Promise.reject(explainFileError(error, path, "read")));
  return withCollection(options, (collection) =>
    withRuntime(options, async (runtime) => {
      await checkSharedFolder(collection);
      const file = path === "-" ? await spool(collection, "standard input", process.stdin) : resolve(path);
      const copy =
        found?.isFile() && collection.dialect.name !== "sqlite" ? await copyForWorkers(collection, file) : undefined;
      const images = options.images ?? (path === "-" ? "." : copy && dirname(file));
      const input = {
        file,
        copy,
        source,
        replace,
        sort,
        read: { columns, ignoreLabels, sheet, encoding, images: images && resolve(images) },
      };
      const taxonomy =
        options.taxonomy === undefined
          ? undefined
          : await readTaxonomyFor(collection, input, options.taxonomy, options);
      const key = await startImport(collection, input, taxonomy);
      await workThrough(collection, runtime, key).catch(async (error) => {
        if (runtime.signal?.aborted) await collection.write((write) => endJob(write, key, { state: "cancelled" }));
        throw error;
      });
      if (copy) await rm(dirname(collection.path(copy)), { recursive: true, force: true });
      const [own, ...later] = await collection.db
        .selectFrom("jobs")
        .selectAll()
        .where("key", ">=", key)
        .orderBy("key")
        .execute();
      const result = JSON.parse(own.result ?? "{}");
      const error = copy ? own.error?.replace(collection.path(copy), path) : own.error;
      if (own.state !== "done") throw new (result.badInput ? InputError : Error)(error ?? "The import was cancelled.");
      const sequel = later.flatMap((job) =>
        job.error ? `The job "${job.kind}" failed: ${job.error}` : (JSON.parse(job.result ?? "null")?.summary ?? []),
      );
      return { ...result, summary: [...result.summary, ...sequel], statuses: await countStatuses(collection) };
    }),
  );
}

/** Any worker may take the job, and they share nothing but the data folder. Returns the copy's path within it. */
async function copyForWorkers(collection: Collection, file: string): Promise<string> {
  const copy = `uploads/${randomUUID()}/${basename(file)}`;
  await mkdir(dirname(collection.path(copy)), { recursive: true });
  await copyFile(file, collection.path(copy), constants.COPYFILE_FICLONE).catch((error) =>
    Promise.reject(explainFileError(error, file, "read")),
  );
  return copy;
}
