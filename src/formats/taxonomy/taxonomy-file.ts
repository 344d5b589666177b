import type { CategoryEntry, Standard } from "../../catalog/taxonomy.ts";

export type TaxonomyFormat = "paths" | "table" | "annif" | "gpc" | "skos";

/** A taxonomy file, parsed, before a language is chosen. */
export interface TaxonomyFile {
  readonly format: TaxonomyFormat;
  readonly standard?: Standard;
  /** The language tags of its names, the most used first. Empty when it states none. */
  readonly languages: readonly string[];
  entries(language: string | undefined): CategoryEntry[];
}
