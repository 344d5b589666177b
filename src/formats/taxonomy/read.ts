import { InputError } from "../../catalog/errors.ts";
import { Taxonomy } from "../../catalog/taxonomy.ts";
import type { Source } from "../source.ts";
import { chooseLanguage, hasSeveralLanguages } from "./language.ts";
import { parseTaxonomyFile } from "./parse.ts";
import { keepPart, type Part } from "./part.ts";
import { withStandard } from "./standard.ts";
import type { TaxonomyFormat } from "./taxonomy-file.ts";

export interface TaxonomyOptions extends Part {
  /** A language tag. A function is called only when the file has several languages. Defaults to English. */
  readonly language?: string | (() => string | undefined | Promise<string | undefined>);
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

  const whole = { ...withStandard(listed, parsed.standard), language };
  return { format, languages, taxonomy: new Taxonomy(keepPart(whole, options, place)) };
}
