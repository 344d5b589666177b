import { InputError } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import type { CategoryTree } from "../collection/category-tree.ts";
import type { CollectionOptions } from "../collection/collection.ts";
import { type Runtime, type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import { openFeatures } from "../signals/open-features.ts";
import { Archive } from "./archive.ts";
import { embedItems, lackingVectors } from "./index/embed.ts";
import { FEW_TEXTS, planVectors } from "./index/jobs.ts";
import { withCollection } from "./open.ts";
import type { SearchRequest, SearchResult } from "./search/request.ts";
import { searchArchive } from "./search/search.ts";

export interface SearchOptions
  extends Omit<CollectionOptions, "create">,
    RuntimeOptions,
    Omit<SearchRequest, "audience" | "query" | "categoryKey" | "anyCategory" | "prefer"> {
  /** A path, an id or an unambiguous name. */
  readonly category?: string;
  /** First computes the vectors that are missing, however many. A few are computed in any case. */
  readonly prepare?: boolean;
}

export function searchCollection(query: string, options: SearchOptions = {}): Promise<SearchResult> {
  return withCollection({ ...options, create: false }, (collection) =>
    withRuntime(options, async (runtime) => {
      // Progress is reported for all batches together.
      const features = openFeatures({ ...runtime, progress: () => {} });
      const archive = new Archive(collection, { runtime, features });
      const { tree } = await archive.index.current();
      const categoryKey = options.category === undefined ? undefined : findCategory(tree, options.category);
      if (options.meaning !== false) await embedMissing(archive, runtime, options.prepare ? undefined : FEW_TEXTS);
      return searchArchive(archive, { ...options, query, categoryKey, audience: "operator" });
    }),
  );
}

function findCategory(tree: CategoryTree, name: string): number {
  const node =
    tree.atPath(name) ?? (tree.assignable.length > 0 ? tree.assignable[tree.taxonomy.resolve(name).index] : undefined);
  if (!node) throw new InputError("This collection has no categories.");
  return node.key;
}

async function embedMissing(
  { collection, index, features }: Archive,
  runtime: Runtime,
  most: number | undefined,
): Promise<void> {
  const batches = await planVectors(index, { runtime, features }, "meaning", most);
  const total = batches.reduce((sum, { itemKeys }) => sum + itemKeys.length, 0);
  let done = 0;
  for (const { itemKeys } of batches) {
    runtime.signal?.throwIfAborted();
    runtime.progress({ step: "Reading meaning for search", done, total });
    await embedItems(collection, features, "meaning", itemKeys);
    done += itemKeys.length;
  }
  const lacking = lackingVectors(await index.current(), "meaning").flat().length;
  if (most !== undefined && lacking > most) {
    runtime.notice(
      `${number(lacking)} items are found by their words only. "serve" reads their meaning in the background; --prepare does it now.`,
    );
  }
}
