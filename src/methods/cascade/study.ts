import type { Item } from "../../catalog/item.ts";
import { hashText } from "../../learn/folds.ts";
import { P } from "../../learn/p.ts";
import { spread } from "../../learn/sample.ts";
import { fingerprints } from "../../signals/words/vocabulary.ts";
import type { Example, TrainingSet } from "../method.ts";

export interface Distinct<T> {
  /** In the order of their places, which is as good as random and does not depend on the order of the file. */
  readonly list: readonly T[];
  readonly fingerprints: Float64Array;
  /** From 0 to 1, by a hash of the text, so that duplicates fall into one fold. */
  readonly places: Float64Array;
}

/** What training looks at. */
export interface Study {
  readonly examples: Distinct<Example>;
  readonly items: Distinct<Item>;
  readonly pages: readonly Example[];
  /** Every example is held out in turn, not only enough of them for the trials. */
  readonly checkAll?: boolean;
  readonly notes: readonly string[];
}

export const MAX_UNLABELLED = P("MAXU", 12_000);
/** More text than this would not fit the 4 GB that a WebAssembly memory can have. */
const MAX_CHARACTERS = 120_000_000;
const PAGES_A_CATEGORY = 200;

export function study({ examples, unlabelled, pages }: TrainingSet, pictures: boolean): Study {
  const characters = examples.reduce((sum, { item }) => sum + item.title.length + (item.description?.length ?? 0), 0);
  const usable = spread(examples, Math.floor(examples.length * Math.min(1, MAX_CHARACTERS / (characters || 1))));
  const pictureOf = (item: Item): string => (pictures && item.picture) || "";
  const byCategory = new Map<number, Example[]>();
  for (const page of pages) {
    if (!byCategory.get(page.categories[0])?.push(page)) byCategory.set(page.categories[0], [page]);
  }
  return {
    examples: distinct(
      usable,
      usable.map(({ item }) => item),
      ({ item, categories }) => `${categories} ${pictureOf(item)}`,
      usable.length,
    ),
    items: distinct(unlabelled, unlabelled, pictureOf, MAX_UNLABELLED),
    pages: [...byCategory.values()].flatMap((list) => spread(list, PAGES_A_CATEGORY)),
    notes:
      usable.length < examples.length
        ? [`The examples hold more text than training can, so it used ${usable.length.toLocaleString("en")} of them.`]
        : [],
  };
}

/** Copies count once: they would weigh too much in training, and be too easy in the trials. */
function distinct<T>(list: readonly T[], items: readonly Item[], rest: (one: T) => string, most: number): Distinct<T> {
  const prints = fingerprints(items);
  const places = prints.map((print, at) => (print > 0 ? print / 2 ** 52 : hashText(items[at].picture ?? "") / 2 ** 32));
  const order = Int32Array.from(list.keys()).sort((a, b) => places[a] - places[b] || a - b);
  const kept: number[] = [];
  for (let from = 0, to = 1; from < order.length && kept.length < most; from = to++) {
    while (to < order.length && places[order[to]] === places[order[from]]) to++;
    if (prints[order[from]] === 0 && !items[order[from]].picture) continue;
    if (to - from === 1) kept.push(order[from]);
    else {
      const byRest = new Map(Array.from(order.subarray(from, to), (at) => [rest(list[at]), at]));
      for (const key of [...byRest.keys()].sort()) kept.push(byRest.get(key) as number);
    }
  }
  kept.length = Math.min(kept.length, most);
  return {
    list: kept.map((at) => list[at]),
    fingerprints: Float64Array.from(kept, (at) => prints[at]),
    places: Float64Array.from(kept, (at) => places[at]),
  };
}

/** The positions of the first `wanted` of `count` folds, each counted from `offset`. Empty folds are left out. */
export function foldsOf({ places }: Distinct<unknown>, count: number, wanted: number, offset: number): Int32Array[] {
  const folds = Array.from({ length: wanted }, (): number[] => []);
  for (const [at, place] of places.entries()) folds[Math.floor(place * count)]?.push(offset + at);
  return folds.filter((fold) => fold.length > 0).map((fold) => Int32Array.from(fold));
}
