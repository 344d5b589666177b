import { number } from "../../catalog/figures.ts";
import type { Item } from "../../catalog/item.ts";
import { hashText } from "../../learn/folds.ts";
import { spread } from "../../learn/sample.ts";
import { fingerprints } from "../../signals/words/vocabulary.ts";
import type { Example, TrainingSet } from "../method.ts";

export interface Distinct<T> {
  /** In the order of their places, which is as good as random and does not depend on the order of the file. */
  readonly list: readonly T[];
  readonly fingerprints: Float64Array;
  /** From 0 to 1, by a hash of the text, so that duplicates fall into one fold. */
  readonly places: Float64Array;
  /** 1, or less for the rarer label of a text that has several. */
  readonly weights: Float32Array;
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

/** Each is an exemplar, and sorting an item costs one product with each of those. */
const MAX_UNLABELLED = 12_000;
/** More text than this would not fit the 4 GB that a WebAssembly memory can have. */
const MAX_CHARACTERS = 120_000_000;
const PAGES_A_CATEGORY = 200;

export function study({ examples, unlabelled, pages }: TrainingSet, pictures: boolean): Study {
  const characters = examples.reduce((sum, { item }) => sum + item.title.length + (item.description?.length ?? 0), 0);
  const usable = spread(examples, Math.floor(examples.length * Math.min(1, MAX_CHARACTERS / (characters || 1))));
  const byCategory = new Map<number, Example[]>();
  for (const page of pages) {
    if (!byCategory.get(page.categories[0])?.push(page)) byCategory.set(page.categories[0], [page]);
  }
  return {
    examples: distinct(
      usable,
      usable.map(({ item }) => item),
      pictures,
      ({ categories }) => categories.join(),
    ),
    items: distinct(unlabelled, unlabelled, pictures, () => "", MAX_UNLABELLED),
    pages: [...byCategory.values()].flatMap((list) => spread(list, PAGES_A_CATEGORY)),
    notes:
      usable.length < examples.length
        ? [`The examples hold more text than training can, so it used ${number(usable.length)} of them.`]
        : [],
  };
}

/** Copies count once: they would weigh too much in training, and be too easy in the trials. */
function distinct<T>(
  list: readonly T[],
  items: readonly Item[],
  pictures: boolean,
  labelOf: (one: T) => string,
  most = list.length,
): Distinct<T> {
  const prints = fingerprints(items);
  const pictureOf = (at: number): string => (pictures && items[at].picture) || "";
  const places = prints.map((print, at) => (print > 0 ? print / 2 ** 52 : hashText(pictureOf(at)) / 2 ** 32));
  const weights = new Float32Array(list.length).fill(1);
  const byPlace = (a: number, b: number): number => places[a] - places[b];
  const order = Int32Array.from(list.keys())
    .filter((at) => prints[at] > 0 || pictureOf(at))
    .sort(byPlace);
  const kept: number[] = [];
  for (let from = 0, to = 1; from < order.length; from = to++) {
    while (to < order.length && places[order[to]] === places[order[from]]) to++;
    if (to - from === 1) {
      kept.push(order[from]);
      continue;
    }
    const copies = new Map<string, number[]>();
    for (const at of order.subarray(from, to)) {
      const key = `${labelOf(list[at])} ${pictureOf(at)}`;
      if (!copies.get(key)?.push(at)) copies.set(key, [at]);
    }
    const groups = [...copies.keys()].sort().map((key) => copies.get(key) as number[]);
    const commonest = groups.reduce((count, { length }) => Math.max(count, length), 0);
    const ambiguous = groups.some(([at]) => labelOf(list[at]) !== labelOf(list[order[from]]));
    for (const [rank, group] of groups.entries()) {
      kept.push(group[0]);
      if (!ambiguous) continue;
      weights[group[0]] = group.length / commonest;
      // One text on different things with different labels is no duplicate, and the items to sort will have it too.
      if (pictureOf(group[0])) places[group[0]] = hashText(`${prints[group[0]]} ${rank}`) / 2 ** 32;
    }
  }
  const chosen = kept.sort(byPlace).slice(0, most);
  return {
    list: chosen.map((at) => list[at]),
    fingerprints: Float64Array.from(chosen, (at) => prints[at]),
    places: Float64Array.from(chosen, (at) => places[at]),
    weights: Float32Array.from(chosen, (at) => weights[at]),
  };
}

/** How many folds a list falls into, and how many of those are held out in turn. */
export interface FoldPlan {
  readonly count: number;
  readonly wanted: number;
}

/** The positions in each fold, counted from `offset`. Empty folds are left out. */
export function foldsOf({ places }: Distinct<unknown>, { count, wanted }: FoldPlan, offset: number): Int32Array[] {
  const folds = Array.from({ length: wanted }, (): number[] => []);
  for (const [at, place] of places.entries()) folds[Math.floor(place * count)]?.push(offset + at);
  return folds.filter((fold) => fold.length > 0).map((fold) => Int32Array.from(fold));
}

export function countExamples(examples: readonly Example[], categories: number): Float32Array {
  const counts = new Float32Array(categories);
  for (const example of examples) counts[example.categories[0]]++;
  return counts;
}
