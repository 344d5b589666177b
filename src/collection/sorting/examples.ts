import { InputError } from "../../catalog/errors.ts";
import { spread } from "../../learn/sample.ts";
import type { Context, Example, TrainingSet } from "../../methods/method.ts";
import { shareFeatures } from "../../tasks/shared-features.ts";
import { type CategoryTree, readTree } from "../category-tree.ts";
import {
  CONTENT,
  chunks,
  type ItemContent,
  keysWithStatus,
  otherKeys,
  readContent,
  readSources,
  toItem,
} from "../items.ts";
import type { JobContext } from "../jobs/job.ts";
import { storedFeatures } from "../vectors.ts";

const MOST_EXAMPLES = 200_000;
const MOST_UNLABELLED = 20_000;

export interface Lesson {
  readonly tree: CategoryTree;
  readonly set: TrainingSet;
  /** One for each example. */
  readonly rows: readonly (ItemContent & { readonly version: number })[];
  /** Keeps the items' vectors in the store. */
  readonly context: Context;
}

/** Only `kept` items are examples. An accepted item is as unlabelled as any other guess. */
export async function readLesson({ collection, runtime, features }: JobContext): Promise<Lesson> {
  const { db } = collection;
  const tree = await readTree(collection);
  if (tree.assignable.length < 2)
    throw new InputError("There are fewer than two categories to choose from. Load a taxonomy, or add categories.");
  const sources = await readSources(collection);
  const indexes = new Map(tree.assignable.map(({ key }, index) => [key, index]));
  const rows: Lesson["rows"][number][] = [];
  const examples: Example[] = [];
  for (const keys of chunks(await exampleKeys(db), 2000)) {
    const kept = db
      .selectFrom("items")
      .select([...CONTENT, "categoryKey", "otherCategories", "version"])
      .where("key", "in", keys);
    for (const row of await kept.select("status").orderBy("key").execute()) {
      const categories = [row.categoryKey ?? 0, ...otherKeys(row)].flatMap(
        (key) => indexes.get(tree.follow(key)?.key ?? 0) ?? [],
      );
      if (row.status !== "kept" || categories.length === 0) continue;
      rows.push(row);
      examples.push({ item: toItem(row, sources), categories: [...new Set(categories)] });
    }
  }
  const open = await readContent(
    db,
    spread(await keysWithStatus(db, ["unsorted", "review", "suggested", "accepted"]), MOST_UNLABELLED),
  );
  const stored = storedFeatures(collection, features, [...rows, ...open], sources);
  return {
    tree,
    rows,
    set: { taxonomy: tree.taxonomy, examples, pages: [], unlabelled: open.map((row) => toItem(row, sources)) },
    context: { runtime, features: shareFeatures(stored)().features },
  };
}

/** Past the limit, imported labels are thinned out, and those that staff gave all stay. */
async function exampleKeys(db: JobContext["collection"]["db"]): Promise<number[]> {
  const kept = db.selectFrom("items").select("key").where("status", "=", "kept");
  const keys = (await kept.execute()).map(({ key }) => key).sort((a, b) => a - b);
  if (keys.length <= MOST_EXAMPLES) return keys;
  const decided = await db.selectFrom("history").select("itemKey").where("origin", "=", "person").execute();
  return [...new Set([...spread(keys, MOST_EXAMPLES), ...decided.map(({ itemKey }) => itemKey)])].sort((a, b) => a - b);
}
