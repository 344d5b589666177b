import type { Item } from "../catalog/item.ts";
import { type Category, pathKey, splitPath, type Taxonomy } from "../catalog/taxonomy.ts";
import type { ReadOptions } from "./catalogue.ts";
import { DEFAULT_ROOT } from "./layouts/magento.ts";
import { openCatalogue } from "./open-catalogue.ts";
import { resultParser, type SortedResult } from "./result-columns.ts";
import { hasOwnId } from "./row-item.ts";
import type { Source } from "./source.ts";

/** The results of an earlier run, whose guesses may have come back in the shop's export. */
export interface Previous {
  /**
   * Takes our own guesses out of the items' labels. `earlier` has the result to keep for an item whose label was
   * our guess; an item whose title has changed since has none, and is sorted again.
   */
  apply<T extends Item>(
    items: readonly T[],
    taxonomy?: Taxonomy,
  ): { items: T[]; earlier: (SortedResult | undefined)[] };
}

interface Entry {
  readonly title: string;
  readonly result: SortedResult;
}

export async function readPrevious(source: Source, options: ReadOptions = {}): Promise<Previous> {
  // A sorted file is UTF-8, whatever the encoding of the shop's export.
  const sorted = await openCatalogue(source, {
    encoding: "utf-8",
    columns: options.columns,
    sharedColumns: true,
    ignoreLabels: true,
  });
  const parse = resultParser(sorted, options.taxonomy);
  const entries = new Map<string, Entry[]>();
  for await (const items of sorted.batches()) {
    for (const item of items) {
      const entry = { title: item.title, result: parse(item.rows[0], item.row) };
      for (const key of keysOf(item)) if (!entries.get(key)?.push(entry)) entries.set(key, [entry]);
    }
  }

  function find(item: Item, taxonomy: Taxonomy | undefined): Entry | undefined {
    const found =
      keysOf(item)
        .map((key) => entries.get(key))
        .find(Boolean) ?? [];
    const same = found.length > 1 ? found.filter(({ title }) => title === item.title) : found;
    const isGuess = ({ result }: Entry): boolean =>
      result.status !== "kept" && (item.labels ?? []).some((label) => wasWritten(label, result, taxonomy));
    return same.find(isGuess);
  }

  return {
    apply(items, taxonomy = options.taxonomy) {
      const earlier: (SortedResult | undefined)[] = [];
      const cleared = items.map((item, i) => {
        const entry = item.labels && find(item, taxonomy);
        earlier[i] = undefined;
        if (!entry || !item.labels) return item;
        const { result } = entry;
        const labels = item.labels.filter((label) => !wasWritten(label, result, taxonomy));
        if (labels.length > 0) return { ...item, labels };
        if (entry.title === item.title && item.labels.some((label) => names(label, result.category, taxonomy)))
          earlier[i] = result;
        return { ...item, labels: undefined };
      });
      return { items: cleared, earlier };
    },
  };
}

/** A row's number is no identity from week to week, and a shop may have given a product its id since. */
function keysOf(item: Item): string[] {
  const sku = item.facts?.sku ? [`sku ${item.facts.sku}`] : [];
  return hasOwnId(item) ? [`id ${item.id}`, ...sku] : [`title ${item.title}`];
}

function wasWritten(
  label: string,
  { category, otherCategories, safeCategory }: SortedResult,
  taxonomy: Taxonomy | undefined,
): boolean {
  return [category, safeCategory, ...otherCategories].some((written) => names(label, written, taxonomy));
}

function names(label: string, category: Category | undefined, taxonomy: Taxonomy | undefined): boolean {
  if (!category) return false;
  const path = pathKey(category.path);
  if (label === category.id || pathKey(label) === path) return true;
  const matches = taxonomy?.matches(label) ?? [];
  if (matches.length > 0) return matches.some((match) => pathKey(match.path) === path);
  // Magento puts the store's root before the path that it was given.
  const [root, ...rest] = splitPath(label);
  return root === DEFAULT_ROOT && pathKey(rest.join(">")) === path;
}
