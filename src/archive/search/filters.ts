import { InputError } from "../../catalog/errors.ts";
import type { CategoryTree } from "../../collection/category-tree.ts";
import { STATES } from "../index/block.ts";
import { type Column, SEVERAL } from "../index/columns.ts";
import { dateRange } from "../text/dates.ts";
import type { Filters } from "./request.ts";
import type { View } from "./view.ts";

/** Keeps some of the keys, in their order. It leaves its argument as it is. */
export type Narrow = (keys: Int32Array) => Int32Array;

/** By category key: 1 for these categories and all below them. A merged category stands for its successor. */
export function categoryMask(tree: CategoryTree, categoryKeys: readonly number[]): Uint8Array {
  const below = categoryKeys.flatMap((key) => {
    const node = tree.follow(key);
    return node ? tree.subtree(node.key) : [];
  });
  const mask = new Uint8Array(below.reduce((most, key) => Math.max(most, key + 1), 0));
  for (const key of below) mask[key] = 1;
  return mask;
}

export function isMarked({ codes, lists }: Column, mask: Uint8Array, key: number): boolean {
  const code = codes[key];
  if (code !== SEVERAL) return code < mask.length && mask[code] === 1;
  return (lists.get(key) as number[]).some((one) => mask[one] === 1);
}

function marked({ scratch }: View, column: Column, mask: Uint8Array): Narrow {
  return (keys) => {
    const kept = scratch.take(Int32Array, keys.length);
    let count = 0;
    for (let at = 0; at < keys.length; at++) if (isMarked(column, mask, keys[at])) kept[count++] = keys[at];
    return kept.subarray(0, count);
  };
}

export function among({ scratch, shown }: View, others: Int32Array): Narrow {
  const mask = scratch.zeros(Uint8Array, shown.length);
  for (let at = 0; at < others.length; at++) mask[others[at]] = 1;
  return (keys) => keys.filter((key) => mask[key] === 1);
}

/** The filters that the columns answer: all but `creator` and `place`, which are words. */
export function columnFilters(view: View, filters: Filters): Narrow[] {
  const { columns, tree } = view.index;
  const { categoryKey, anyCategory, from, to, values = [], statuses, published } = filters;
  const { state, publishedAt } = columns.attributes;
  const steps: Narrow[] = [];
  for (const field of new Set(values.map(({ field }) => field))) {
    if (!view.facetFields.includes(field)) {
      throw new InputError(`There is no filter "${field}". The filters are: ${view.facetFields.join(", ")}.`);
    }
    const column = columns.facets.get(field);
    const mask = new Uint8Array(column?.values.length ?? 0);
    for (const one of values) if (one.field === field) mask[column?.codeOf.get(one.value) ?? -1] = 1;
    steps.push(column ? marked(view, column, mask) : () => new Int32Array(0));
  }
  if (categoryKey !== undefined) steps.push(marked(view, columns.categories, categoryMask(tree, [categoryKey])));
  if (anyCategory) steps.push(marked(view, columns.categories, categoryMask(tree, anyCategory)));
  if (from || to) steps.push(dated(view, dateRange(from, to)));
  if (statuses) {
    const wanted = STATES.map((one) => (statuses as readonly string[]).includes(one));
    steps.push((keys) => keys.filter((key) => wanted[state[key]]));
  }
  if (published !== undefined) steps.push((keys) => keys.filter((key) => publishedAt[key] > 0 === published));
  return steps;
}

function dated({ index, scratch }: View, [first, last]: readonly [number, number]): Narrow {
  const { firstDay, lastDay } = index.columns.attributes;
  return (keys) => {
    const kept = scratch.take(Int32Array, keys.length);
    let count = 0;
    for (let at = 0; at < keys.length; at++) {
      if (lastDay[keys[at]] >= first && firstDay[keys[at]] <= last) kept[count++] = keys[at];
    }
    return kept.subarray(0, count);
  };
}
