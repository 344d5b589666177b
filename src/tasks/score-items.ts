import type { Place } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import { type Category, looseCategory, type Taxonomy } from "../catalog/taxonomy.ts";
import type { Context } from "../methods/method.ts";
import type { Outcome } from "../trust/outcome.ts";
import type { Model } from "./model.ts";
import { openSorter, type SortOptions } from "./sorter.ts";

export interface ScoreOptions<T extends Item = Item> extends SortOptions {
  /** Where an item came from, for messages. */
  readonly placeOf?: (item: T) => Place;
}

export interface ScoredItem extends Outcome {
  readonly pictureProblem?: string;
}

const BATCH = 512;

/** Sorts labelled items as if they had no labels, and puts each guess beside the truth. */
export function openScorer<T extends Item>(
  model: Model,
  options: ScoreOptions<T>,
  context: Context,
): (items: readonly T[]) => Promise<ScoredItem[]> {
  const sort = openSorter(model, options, context);
  const known = new Map<string, Category>();
  const truthOf = (item: T): Category[] =>
    (item.labels ?? []).map((label) => {
      const category = known.get(label) ?? trueCategory(label, model.taxonomy, options.placeOf?.(item));
      known.set(label, category);
      return category;
    });
  return async (items) => {
    const truths = items.map(truthOf);
    const results = await sort(items.map((item) => ({ ...item, labels: undefined })));
    return results.map(({ category, otherCategories, confidence, status, pictureProblem }, position) => ({
      truth: truths[position],
      predicted: category ? [category, ...otherCategories] : [],
      confidence,
      suggested: status === "suggested",
      pictureProblem,
    }));
  };
}

/** One outcome for each item, in order. Every item must have a label. */
export async function scoreItems<T extends Item>(
  model: Model,
  items: readonly T[],
  options: ScoreOptions<T>,
  context: Context,
): Promise<ScoredItem[]> {
  const score = openScorer(model, options, context);
  const outcomes: ScoredItem[] = [];
  for (let start = 0; start < items.length; start += BATCH) {
    context.runtime.signal?.throwIfAborted();
    context.runtime.progress({ step: "Testing", done: start, total: items.length });
    outcomes.push(...(await score(items.slice(start, start + BATCH))));
  }
  return outcomes;
}

/** A category that the model has never met still counts: the model gets its items wrong. */
function trueCategory(label: string, taxonomy: Taxonomy, place: Place | undefined): Category {
  return taxonomy.matches(label).length > 0 ? taxonomy.resolve(label, place) : looseCategory(label);
}
