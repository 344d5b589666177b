import type { Taxonomy } from "../../catalog/taxonomy.ts";
import { type CategoryTree, readTree } from "../category-tree.ts";
import type { Collection } from "../collection.ts";
import { startFollowUps } from "../jobs/jobs.ts";
import { followEdit } from "./follow.ts";
import { addEntries, stampTaxonomy } from "./nodes.ts";
import { storeOtherBranches } from "./other-branches.ts";
import { replaceCategory } from "./replace.ts";

/** Adds a taxonomy's categories. Those already stored stay, so no label is lost. */
export function loadTaxonomy(collection: Collection, taxonomy: Taxonomy): Promise<CategoryTree> {
  return collection.write(async (write) => {
    const before = await readTree(collection, write.tx);
    const { entries, standard, language } = taxonomy.data;
    await addEntries(write, before, entries);
    await storeOtherBranches(write.tx, taxonomy);
    const tree = await stampTaxonomy(write, before, { standard, language, inferred: false });
    // Labels that came before their taxonomy may be its ids or leaf names.
    for (const node of before.state.inferred ? before.assignable : []) {
      const matches = taxonomy.matches(node.path);
      if (matches.length !== 1 || tree.children(node.key).length > 0) continue;
      const target = tree.atPath(matches[0].path);
      if (target && target.key !== node.key) await replaceCategory(write, tree, node, [target.key]);
    }
    const after = await stampTaxonomy(write, tree);
    await followEdit(write, before, "Loaded a taxonomy");
    await startFollowUps(write);
    return after;
  });
}
