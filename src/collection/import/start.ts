import type { Taxonomy } from "../../catalog/taxonomy.ts";
import { openCatalogue } from "../../formats/open-catalogue.ts";
import { first } from "../../formats/source.ts";
import { readTaxonomy, type TaxonomyOptions } from "../../formats/taxonomy/read.ts";
import { detectLanguage } from "../../signals/language.ts";
import type { Collection } from "../collection.ts";
import { startJob } from "../jobs/jobs.ts";
import { loadTaxonomy } from "../taxonomy/load.ts";
import type { ImportInput } from "./input.ts";

/** A file with several languages is read in that of the items. */
export function readTaxonomyFor(
  collection: Collection,
  input: ImportInput,
  file: string,
  options: TaxonomyOptions = {},
): Promise<Taxonomy> {
  const language = async (): Promise<string | undefined> => {
    const items = await first(
      (await openCatalogue(collection.path(input.file), { ...input.read, ignoreLabels: true })).batches(),
    );
    return detectLanguage(items?.map(({ title }) => title) ?? []);
  };
  return readTaxonomy(file, { ...options, language: options.language ?? language });
}

/** Returns the key of the job. */
export async function startImport(collection: Collection, input: ImportInput, taxonomy?: Taxonomy): Promise<number> {
  if (taxonomy) await loadTaxonomy(collection, taxonomy);
  return collection.write((write) => startJob(write, "import", { ...input, newTaxonomy: taxonomy !== undefined }));
}
