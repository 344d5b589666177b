import type { Place } from "../../catalog/errors.ts";
import { splitPath } from "../../catalog/taxonomy.ts";
import type { CatalogueItem } from "../../formats/catalogue.ts";
import { withAllBranches } from "../../formats/taxonomy/part.ts";
import { type CategoryTree, readTree } from "../category-tree.ts";
import type { Collection } from "../collection.ts";
import { addEntries, stampTaxonomy } from "../taxonomy/nodes.ts";
import { withOtherBranches } from "../taxonomy/other-branches.ts";

/** Notes where each distinct label first stands. */
export function collectLabels(
  labels: Map<string, Place>,
  items: readonly CatalogueItem[],
  file: string,
): Map<string, Place> {
  for (const item of items)
    for (const label of item.labels ?? []) if (!labels.has(label)) labels.set(label, { file, row: item.row });
  return labels;
}

/**
 * With no taxonomy file, labels make the categories, and a label in another branch of one brings its category in.
 * Throws for a label that names no one category.
 */
export async function admitLabels(collection: Collection, labels: ReadonlyMap<string, Place>): Promise<void> {
  if (labels.size === 0) return;
  await collection.write(async (write) => {
    let tree = await readTree(collection, write.tx);
    // Paths go first, because a bare name that is the leaf of one of them means that category.
    for (const nested of tree.state.inferred ? [true, false] : []) {
      const isNew = (label: string): boolean =>
        tree.atPath(label) ? !tree.atPath(label)?.assignable : tree.taxonomy.matches(label).length === 0;
      const entries = [...labels.keys()]
        .filter(isNew)
        .map((label) => ({ names: splitPath(label) }))
        .filter(({ names }) => names.length > 1 === nested);
      if (entries.length === 0) continue;
      await addEntries(write, tree, entries);
      tree = await stampTaxonomy(write, tree);
    }
    const unknown = [...labels.keys()].filter((label) => tree.taxonomy.matches(label).length === 0);
    if (unknown.length > 0) {
      const whole = withAllBranches(await withOtherBranches(write.tx, tree.taxonomy));
      const entries = unknown.flatMap((label) => whole.matches(label));
      await addEntries(write, tree, entries);
      if (entries.length > 0) tree = await stampTaxonomy(write, tree);
    }
    for (const [label, place] of labels) labelKey(tree, label, place);
  });
}

const resolved = new WeakMap<CategoryTree, Map<string, number | undefined>>();

/** A label of a category that was split or removed has no key. */
export function labelKey(tree: CategoryTree, label: string, place?: Place): number | undefined {
  let known = resolved.get(tree);
  if (!known) {
    known = new Map();
    resolved.set(tree, known);
  }
  if (!known.has(label)) {
    const retired = tree.isRetired(label) && tree.taxonomy.exactMatches(label).length === 0;
    known.set(label, retired ? undefined : tree.assignable[tree.taxonomy.resolve(label, place).index].key);
  }
  return known.get(label);
}
