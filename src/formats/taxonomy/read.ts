import { InputError } from "../../catalog/errors.ts";
import { Taxonomy } from "../../catalog/taxonomy.ts";
import type { Source } from "../source.ts";
import { chooseLanguage, hasSeveralLanguages } from "./language.ts";
import { parseTaxonomyFile } from "./parse.ts";
import { keepBranches, keepDepth } from "./part.ts";
import { withStandard } from "./standard.ts";
import type { TaxonomyFormat } from "./taxonomy-file.ts";

export interface TaxonomyOptions {
  /** A language tag. A function is called only when the file has several languages. Defaults to English. */
  readonly language?: string | (() => string | undefined | Promise<string | undefined>);
  /** Keeps this many levels, counted from the top of the taxonomy. */
  readonly depth?: number;
  /** Keeps these categories and those under them. */
  readonly branch?: string | readonly string[];
  /** For text that does not declare its own. Defaults to UTF-8. */
  readonly encoding?: string;
}

/** Reads a taxonomy in any format, recognised from its content. */
export async function readTaxonomy(source: Source, options: TaxonomyOptions = {}): Promise<Taxonomy> {
  return (await readTaxonomyFile(source, options)).taxonomy;
}

export interface TaxonomyReading {
  readonly format: TaxonomyFormat;
  /** The languages that the file has names in. */
  readonly languages: readonly string[];
  readonly taxonomy: Taxonomy;
}

export async function readTaxonomyFile(source: Source, options: TaxonomyOptions = {}): Promise<TaxonomyReading> {
  const place = { file: typeof source === "string" ? source : source.name };
  const parsed = await parseTaxonomyFile(source, options.encoding);
  const { format, languages } = parsed;
  const wanted = hasSeveralLanguages(languages) || typeof options.language === "string" ? options.language : undefined;
  const language = chooseLanguage(languages, typeof wanted === "function" ? await wanted() : wanted);
  const listed = parsed.entries(language);
  if (listed.length === 0) throw new InputError("it holds no categories.", place);

  let { entries, standard } = withStandard(listed, parsed.standard);
  const branches = [options.branch ?? []].flat();
  if (branches.length > 0) entries = keepBranches(entries, branches, place);
  if (options.depth !== undefined) {
    entries = keepDepth(entries, options.depth);
    if (entries.length < 2) {
      throw new InputError(`--depth ${options.depth} leaves one category. Levels count from the very top.`, place);
    }
  }
  return { format, languages, taxonomy: new Taxonomy({ entries, standard, language }) };
}
