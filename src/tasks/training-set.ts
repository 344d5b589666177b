import { InputError, type Place } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import { type Category, joinPath, type Standard, splitPath, Taxonomy } from "../catalog/taxonomy.ts";
import type { Example, TrainingSet } from "../methods/method.ts";

export interface TrainingSources<T extends Item = Item> {
  /** Those without a label are left out. */
  readonly labelled: readonly T[];
  /** Their labels, if any, are ignored. */
  readonly unlabelled?: readonly Item[];
  readonly pages?: readonly Item[];
  /** Without one, the categories are those that the examples name, or else those of the pages. */
  readonly taxonomy?: Taxonomy;
  /** The standard whose own field the labels come from. It tells where categories inferred from them belong. */
  readonly standard?: Standard;
  /** Where an example came from, for messages. */
  readonly placeOf?: (item: T) => Place;
}

/** Resolves every label to a category, and refuses a set that nothing can be learnt from. */
export function buildTrainingSet<T extends Item>(sources: TrainingSources<T>): TrainingSet {
  const labelled = sources.labelled.filter((item) => item.labels?.length);
  const pages = sources.pages ?? [];
  const taxonomy = sources.taxonomy ?? inferTaxonomy(labelled.length > 0 ? labelled : pages, sources.standard);
  checkSize(taxonomy);
  const resolved = new Map<string, number>();
  const examples = labelled.map((item) => ({
    item,
    categories: (item.labels ?? []).map((label) => {
      const index = resolved.get(label) ?? taxonomy.resolve(label, sources.placeOf?.(item)).index;
      resolved.set(label, index);
      return index;
    }),
  }));
  return { taxonomy, examples, pages: placePages(pages, taxonomy), unlabelled: sources.unlabelled ?? [] };
}

/** A bare name that is also the leaf of a longer path means that category, and is not one of its own. */
export function inferTaxonomy(items: readonly Item[], standard?: Standard): Taxonomy {
  const uses = new Map<string, number>();
  for (const item of items) for (const label of item.labels ?? []) uses.set(label, (uses.get(label) ?? 0) + 1);
  // Of several spellings a taxonomy keeps the first, so the usual one has to come first.
  const entries = [...uses].sort((a, b) => b[1] - a[1]).map(([label]) => ({ names: splitPath(label) }));
  const nested = new Taxonomy({ entries: entries.filter(({ names }) => names.length > 1) });
  const tops = new Taxonomy({ entries: nested.categories.map(({ names }) => ({ names: names.slice(0, 1) })) });
  const standsAlone = (name: string): boolean => tops.matches(name).length > 0 || nested.matches(name).length === 0;
  const usual = new Taxonomy({
    entries: entries.filter(({ names }) => names.length > 1 || (names.length === 1 && standsAlone(names[0]))),
  });
  const inOrder = usual.categories.toSorted((a, b) => (a.path < b.path ? -1 : 1));
  return new Taxonomy({ entries: inOrder.map(({ names }) => ({ names })), inferred: true, standard });
}

function checkSize({ categories, data }: Taxonomy): void {
  if (categories.length >= 2) return;
  if (!data.inferred)
    throw new InputError("The taxonomy has fewer than two categories, so there is nothing to choose.");
  throw new InputError(
    categories.length === 1
      ? `All the examples have one category, "${categories[0].path}". Add examples of another, or give --taxonomy.`
      : "No row has a category, so there is nothing to learn from. Give --examples, --model or --taxonomy.",
  );
}

/** A page goes to the deepest category that its path names, by path or else by a unique leaf name. */
function placePages(pages: readonly Item[], taxonomy: Taxonomy): Example[] {
  const placed = new Map<string, Category | undefined>();
  const place = (label: string): Category | undefined => {
    const names = splitPath(label);
    for (let depth = names.length; depth > 0; depth--) {
      const exact = taxonomy.exactMatches(joinPath(names.slice(0, depth)));
      const found = exact.length > 0 ? exact : taxonomy.matches(names[depth - 1]);
      if (found.length === 1) return found[0];
    }
    return undefined;
  };
  return pages.flatMap((item) => {
    const label = item.labels?.[0] ?? "";
    if (!placed.has(label)) placed.set(label, place(label));
    const category = placed.get(label);
    return category ? [{ item, categories: [category.index] }] : [];
  });
}
