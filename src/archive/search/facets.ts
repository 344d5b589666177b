import type { CategoryNode } from "../../collection/category-tree.ts";
import { type Column, SEVERAL } from "../index/columns.ts";
import type { CategoryCount, Facets } from "./request.ts";
import { usedCategories, type View } from "./view.ts";

const MAX_VALUES = 20;

/** How many of the items fall in each group, where `groupOf` gives each code's. An item counts once in a group. */
function countGroups({ codes, lists }: Column, keys: Int32Array, groups: number, groupOf?: Int32Array): Int32Array {
  const byCode = new Int32Array(groupOf?.length ?? groups);
  const counts = new Int32Array(groups);
  for (let at = 0; at < keys.length; at++) {
    const code = codes[keys[at]];
    if (code !== SEVERAL) byCode[code]++;
    else
      for (const group of new Set(lists.get(keys[at])?.map((one) => (groupOf ? groupOf[one] : one)))) counts[group]++;
  }
  for (let code = 0; code < byCode.length; code++) counts[groupOf ? groupOf[code] : code] += byCode[code];
  return counts;
}

/** The items in or below each of these categories, none of which may be below another. Empty ones are left out. */
export function countCategories({ index }: View, keys: Int32Array, nodes: readonly CategoryNode[]): CategoryCount[] {
  const { tree, columns } = index;
  const groupOf = new Int32Array(tree.nodes.reduce((most, { key }) => Math.max(most, key + 1), 0));
  for (const [at, { key }] of nodes.entries()) for (const below of tree.subtree(key)) groupOf[below] = at + 1;
  const counts = countGroups(columns.categories, keys, nodes.length + 1, groupOf);
  return nodes
    .map(({ key, name }, at) => ({ key, name, count: counts[at + 1] }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1));
}

export function countValues({ index }: View, keys: Int32Array, field: string): { value: string; count: number }[] {
  const column = index.columns.facets.get(field);
  if (!column) return [];
  const counts = countGroups(column, keys, column.values.length);
  const values: { value: string; count: number }[] = [];
  for (let code = 1; code < counts.length; code++)
    if (counts[code]) values.push({ value: column.values[code], count: counts[code] });
  return values.sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
}

export function countFacets(view: View, keys: Int32Array, categoryKey: number | undefined): Facets {
  const { tree } = view.index;
  const trail: Facets["trail"] = [];
  for (let node = tree.follow(categoryKey ?? null); node; node = tree.get(node.parentKey)) {
    if (!usedCategories(view).has(node.key)) break;
    trail.unshift({ key: node.key, name: node.name });
  }
  return {
    trail,
    categories: countCategories(view, keys, tree.children(trail.at(-1)?.key ?? null)),
    years: countYears(view, keys),
    fields: view.facetFields
      .map((field) => ({ field, values: countValues(view, keys, field).slice(0, MAX_VALUES) }))
      .filter(({ values }) => values.length > 0),
  };
}

/** An item counts in each year that its date may mean, as a search for that year finds it. */
function countYears({ index }: View, keys: Int32Array): Facets["years"] {
  const { firstDay, lastDay } = index.columns.attributes;
  const changes = new Int32Array(10_001);
  for (let at = 0; at < keys.length; at++) {
    changes[(firstDay[keys[at]] / 10_000) | 0]++;
    changes[((lastDay[keys[at]] / 10_000) | 0) + 1]--;
  }
  const years: Facets["years"] = [];
  for (let year = 0, count = 0; year < changes.length; year++) {
    count += changes[year];
    if (year > 0 && count > 0) years.push({ year, count });
  }
  return years;
}
