import { InputError } from "../catalog/errors.ts";
import { itemText } from "../catalog/item.ts";
import { Taxonomy } from "../catalog/taxonomy.ts";
import type { ReadOptions } from "../formats/catalogue.ts";
import type { Source } from "../formats/source.ts";
import { keepPart } from "../formats/taxonomy/part.ts";
import { type Input, openInput } from "./input.ts";

export interface TaxonomyChoice extends Omit<ReadOptions, "taxonomy"> {
  /** The categories. Without it, they are those that the examples name. */
  readonly taxonomy?: Source | Taxonomy;
  readonly depth?: number;
  readonly branch?: readonly string[];
  /** The language of the taxonomy's names. Defaults to the items'. */
  readonly language?: string;
}

/** The part of a taxonomy that the options ask for, in their language or else in that of `items`. */
export async function chosenTaxonomy(options: TaxonomyChoice, items: Input | undefined): Promise<Taxonomy | undefined> {
  const { taxonomy, depth, branch, encoding } = options;
  const inPart = depth !== undefined || !!branch?.length;
  if (taxonomy === undefined) {
    if (inPart) throw new InputError("--depth and --branch pick a part of --taxonomy: give that too.");
    return undefined;
  }
  if (taxonomy instanceof Taxonomy) {
    return inPart ? new Taxonomy(keepPart(taxonomy.data, options, { file: "the taxonomy" })) : taxonomy;
  }
  const itemsLanguage = async (): Promise<string | undefined> => {
    if (items === undefined) return undefined;
    const { detectLanguage } = await import("../signals/language.ts");
    const catalogue = await openInput(items, { ...options, taxonomy: undefined, ignoreLabels: true });
    for await (const batch of catalogue.batches()) return detectLanguage(batch.map(itemText));
    return undefined;
  };
  const { readTaxonomy } = await import("../formats/taxonomy/read.ts");
  return readTaxonomy(taxonomy, { depth, branch, encoding, language: options.language ?? itemsLanguage });
}
