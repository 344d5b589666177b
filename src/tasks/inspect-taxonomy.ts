import type { Standard } from "../catalog/taxonomy.ts";
import type { TaxonomyOptions, TaxonomyReading } from "../formats/taxonomy/read.ts";
import { recogniseTaxonomy } from "../formats/taxonomy/recognise.ts";

export interface TaxonomyInspection extends Pick<TaxonomyReading, "format" | "languages"> {
  readonly kind: "taxonomy";
  readonly categories: number;
  readonly depth: number;
  readonly standard?: Standard;
  /** The language whose names were read. */
  readonly language?: string;
  readonly first: { readonly id?: string; readonly path: string };
}

/** Nothing for a file that may be a catalogue. */
export async function inspectTaxonomy(path: string, options: TaxonomyOptions): Promise<TaxonomyInspection | undefined> {
  const reading = await recogniseTaxonomy(path, options);
  if (!reading) return undefined;
  const { categories, data } = reading.taxonomy;
  return {
    kind: "taxonomy",
    format: reading.format,
    categories: categories.length,
    depth: categories.reduce((deepest, { names }) => Math.max(deepest, names.length), 0),
    standard: data.standard,
    language: data.language,
    languages: reading.languages,
    first: { id: categories[0].id, path: categories[0].path },
  };
}
