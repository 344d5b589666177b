import { EXTENSIONS, withCollection } from "../archive/open.ts";
import { writeBackup } from "../collection/backup/backup.ts";
import type { BackupSummary } from "../collection/backup/format.ts";
import { readBackup } from "../collection/backup/restore.ts";
import { Collection, type CollectionOptions } from "../collection/collection.ts";
import { type ExportOptions, type ExportResult, exportItems } from "../collection/export.ts";
import { relocateSource } from "../collection/import/sources.ts";
import { openRuntime, type RuntimeOptions } from "../io/runtime.ts";

type Options = CollectionOptions & RuntimeOptions;

/** Writes a collection's items with their results, in any output format. */
export function exportCollection(options: Options & ExportOptions = {}): Promise<ExportResult> {
  return withCollection({ ...options, create: false }, (collection) =>
    exportItems(collection, options, openRuntime(options)),
  );
}

/** Safe while the collection is served. */
export function backup(output: string, options: Options = {}): Promise<BackupSummary> {
  return withCollection({ ...options, create: false }, (collection) =>
    writeBackup(collection, output, openRuntime(options)),
  );
}

/** Restores a backup where there is no collection yet. */
export async function restore(file: string, options: Options = {}): Promise<BackupSummary> {
  const collection = await Collection.connect(options, EXTENSIONS);
  try {
    return await readBackup(collection, file, openRuntime(options));
  } finally {
    await collection.close();
  }
}

/** Points a source at the folder that its pictures were moved to, and returns the source's name. */
export function relocate(
  folder: string,
  options: CollectionOptions & { readonly source?: string } = {},
): Promise<string> {
  return withCollection({ ...options, create: false }, (collection) =>
    relocateSource(collection, folder, options.source),
  );
}
