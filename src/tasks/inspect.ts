import { open, stat } from "node:fs/promises";
import type { Item } from "../catalog/item.ts";
import type { Catalogue, CatalogueItem, ReadOptions } from "../formats/catalogue.ts";
import { openCatalogue } from "../formats/open-catalogue.ts";
import type { PhotoMetadata } from "../formats/photos/metadata.ts";
import { hasPhotoExtension } from "../formats/photos/photo-files.ts";
import { firstFilled, firstPicture } from "../formats/row-item.ts";
import type { Source } from "../formats/source.ts";
import type { TaxonomyOptions } from "../formats/taxonomy/read.ts";
import { explainFileError } from "../io/file-errors.ts";
import type { ModelInspection } from "./inspect-model.ts";
import { inspectTaxonomy, type TaxonomyInspection } from "./inspect-taxonomy.ts";

export interface InspectOptions extends Omit<ReadOptions, "taxonomy">, TaxonomyOptions {
  /** The taxonomy that a catalogue would be sorted into, which decides whether a column holds labels. */
  readonly taxonomy?: ReadOptions["taxonomy"] | Source;
}

export interface FirstItem extends Pick<Item, "id" | "facts"> {
  readonly title: string | null;
  readonly description: string | null;
  /** The label cell and the first picture, as the file has them. */
  readonly category: string | null;
  readonly image: string | null;
  /** What was made of that cell, the primary category first. */
  readonly labels: readonly string[];
}

export interface CatalogueInspection extends Pick<Catalogue, "format" | "sheet" | "header" | "columns" | "notes"> {
  readonly kind: "catalogue";
  readonly rows: number;
  readonly items: number;
  readonly labelled: number;
  readonly withPicture: number;
  readonly first: FirstItem | null;
}

export interface PhotoInspection extends Omit<PhotoMetadata, "caption" | "date"> {
  readonly kind: "photo";
  readonly format: "photo";
  readonly caption: string | null;
  readonly date: string | null;
}

export type Inspection = CatalogueInspection | PhotoInspection | TaxonomyInspection | ModelInspection;

/** Says what was understood of a catalogue, a folder of photos, a photo, a taxonomy or a model. */
export async function inspect(source: Source, options: InspectOptions = {}): Promise<Inspection> {
  // A pipe can be read only once, so it is taken to be a catalogue.
  if (typeof source === "string" && (await stat(source).catch(() => undefined))?.isFile()) {
    if (await isModel(source)) return (await import("./inspect-model.ts")).inspectModel(source);
    if (hasPhotoExtension(source) || /\.xmp$/i.test(source)) {
      const { readPhotoMetadata } = await import("../formats/photos/metadata.ts");
      const { caption = null, date = null, ...rest } = await readPhotoMetadata(source);
      return { kind: "photo", format: "photo", caption, date, ...rest };
    }
    const namesColumns = Object.keys(options.columns ?? {}).length > 0;
    const taxonomy = namesColumns ? undefined : await inspectTaxonomy(source, options);
    if (taxonomy) return taxonomy;
  }
  let { taxonomy } = options;
  if (typeof taxonomy === "string" || (taxonomy && "bytes" in taxonomy)) {
    taxonomy = await (await import("../formats/taxonomy/read.ts")).readTaxonomy(taxonomy, options);
  }
  return inspectCatalogue(await openCatalogue(source, { ...options, taxonomy }));
}

async function isModel(path: string): Promise<boolean> {
  const file = await open(path).catch((error) => Promise.reject(explainFileError(error, path, "read")));
  try {
    const start = (await file.read(Buffer.alloc(32, " "))).buffer.toString("latin1");
    // Text has no NUL, and so does not wait for the model reader to load.
    return start.includes("\0") && start.startsWith((await import("./model-file.ts")).MODEL_MAGIC);
  } finally {
    await file.close();
  }
}

async function inspectCatalogue(catalogue: Catalogue): Promise<CatalogueInspection> {
  const counts = { rows: 0, items: 0, labelled: 0, withPicture: 0 };
  let first: FirstItem | null = null;
  for await (const items of catalogue.batches()) {
    first ??= describeItem(items[0], catalogue);
    counts.items += items.length;
    for (const { rows, labels, picture } of items) {
      counts.rows += rows.length;
      if (labels) counts.labelled++;
      if (picture) counts.withPicture++;
    }
  }
  const { format, sheet, header, columns, notes } = catalogue;
  return { kind: "catalogue", format, sheet, ...counts, header, columns, first, notes };
}

function describeItem(item: CatalogueItem, { header, columns }: Catalogue): FirstItem {
  const cell = (name: string | undefined): string =>
    name === undefined ? "" : firstFilled(item.rows, [header.indexOf(name)]);
  return {
    id: item.id,
    title: item.title || null,
    description: item.description ?? null,
    category: cell(columns.category) || null,
    image: firstPicture(cell(columns.image)) || (item.picture ?? null),
    labels: item.labels ?? [],
    facts: item.facts ?? {},
  };
}
