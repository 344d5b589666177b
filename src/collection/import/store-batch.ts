import { basename } from "node:path";
import { sql } from "kysely";
import type { Catalogue } from "../../formats/catalogue.ts";
import { type CategoryTree, readTree } from "../category-tree.ts";
import type { Write } from "../collection.ts";
import { historyRow, labelled, NO_GUESS, STANDING } from "../review/standing.ts";
import type { Cells } from "../store/dialect.ts";
import type { Arrival } from "./arrivals.ts";
import type { EarlierLayout } from "./earlier-layout.ts";
import { labelKey } from "./labels.ts";
import { type Matching, matchArrivals } from "./matching.ts";
import { revise } from "./revise.ts";

export const NO_COUNTS = {
  new: 0,
  changed: 0,
  unchanged: 0,
  missing: 0,
  withdrawn: 0,
  labelled: 0,
  ownGuesses: 0,
  overruled: 0,
};
export type ImportCounts = typeof NO_COUNTS;

export function addCounts(counts: ImportCounts, more: ImportCounts): ImportCounts {
  const sum = { ...counts };
  for (const name of Object.keys(sum) as (keyof ImportCounts)[]) sum[name] += more[name];
  return sum;
}

export interface ImportRun extends Matching {
  readonly importKey: number;
  readonly catalogue: Catalogue;
  /** By the key of each import of the source. */
  readonly earlier: ReadonlyMap<number, EarlierLayout>;
}

/** Stores a batch. Storing it again changes nothing. */
export async function storeBatch(write: Write, run: ImportRun, arrivals: readonly Arrival[]): Promise<ImportCounts> {
  const { tx, collection, revision, now } = write;
  const { sourceKey, importKey, catalogue } = run;
  const tree = await readTree(collection, tx);
  let { last } = await tx
    .selectFrom("items")
    .select(({ fn }) => fn.coalesce(fn.max("key"), sql.lit(0)).as("last"))
    .executeTakeFirstOrThrow();
  // While this file has named every item that there is, as in a first import, nothing is left to match.
  const matches = last === run.seen.size ? [] : await matchArrivals(tx, arrivals, run);
  const author = { origin: "import", author: basename(catalogue.name) } as const;
  const counts = { ...NO_COUNTS };
  const [added, updated, history]: Cells[][] = [[], [], []];
  const stale = { meaning: [] as number[], picture: [] as number[] };

  for (const [at, arrival] of arrivals.entries()) {
    const { stored, guessed } = matches[at] ?? {};
    const labels = peoplesLabels(arrival, guessed, tree);
    if (labels.length === 0 && arrival.labels.length > 0 && stored?.status !== "kept") counts.ownGuesses++;
    if (!stored) {
      const { status, categoryKey, otherCategories, confidence, origin } =
        labels.length > 0 ? labelled(labels, "import") : NO_GUESS;
      run.seen.add(++last);
      const { identity, id, sku, title, description, facts, picture, pictureHash, pictureStamp, rows } =
        arrival.content;
      added.push({
        key: last,
        sourceKey,
        importKey,
        revision,
        createdAt: now,
        status,
        categoryKey,
        otherCategories,
        confidence,
        origin,
        identity,
        id,
        sku,
        title,
        description,
        facts,
        picture,
        pictureHash,
        pictureStamp,
        rows,
        labels: arrival.content.labels,
      });
      counts.new++;
      if (labels.length > 0) counts.labelled++;
      continue;
    }
    const { content, textChanged, pictureChanged, label, overruled } = revise(
      stored,
      arrival.content,
      labels,
      catalogue.columns,
    );
    const earlier = run.earlier.get(stored.importKey);
    const layout = earlier?.kind;
    if (earlier?.kind === "fuller") content.rows = earlier.patch(stored.rows, content.rows);
    const differs = Object.entries(content).some(([column, value]) => stored[column as keyof typeof content] !== value);
    const reread = textChanged || pictureChanged;
    counts[
      reread || label || stored.withdrawnAt || (layout === "same" && content.rows !== stored.rows)
        ? "changed"
        : "unchanged"
    ]++;
    if (!differs && layout !== "other" && !stored.withdrawnAt) continue;

    const standing = Object.fromEntries(STANDING.map((column) => [column, stored[column]]));
    const after = { ...stored, ...label, version: stored.version + (label || reread ? 1 : 0) };
    updated.push({
      ...standing,
      ...label,
      ...content,
      version: after.version,
      edition: stored.edition + (reread ? 1 : 0),
      importKey: layout === "fuller" ? stored.importKey : importKey,
      problem: pictureChanged ? null : stored.problem,
      withdrawnAt: null,
      revision,
    });
    if (label || reread) history.push(historyRow(write, stored, after, author));
    if (overruled) history.push(historyRow(write, stored, { ...after, ...overruled }, author, "refused"));
    if (overruled) counts.overruled++;
    if (label?.status === "kept") counts.labelled++;
    if (textChanged) stale.meaning.push(stored.key);
    if (pictureChanged) stale.picture.push(stored.key);
  }

  await collection.dialect.updateRows(tx, "items", updated);
  await collection.dialect.insertRows(tx, "items", added);
  await collection.dialect.insertRows(tx, "history", history);
  for (const signal of ["meaning", "picture"] as const) {
    if (stale[signal].length > 0)
      await tx.deleteFrom("vectors").where("itemKey", "in", stale[signal]).where("signal", "=", signal).execute();
  }
  return counts;
}

/** The keys of an arrival's labels, without our own guesses. */
function peoplesLabels(
  { labels, guesses }: Arrival,
  guessed: readonly number[] | undefined,
  tree: CategoryTree,
): number[] {
  const ours = guessed?.map((key) => tree.follow(key)?.key) ?? [];
  // The label may spell the guess another way, or be its id.
  for (const guess of guesses)
    for (const { index } of tree.taxonomy.exactMatches(guess)) ours.push(tree.assignable[index].key);
  const keys: number[] = [];
  for (const label of labels) {
    const key = labelKey(tree, label);
    if (key !== undefined && !ours.includes(key) && !keys.includes(key)) keys.push(key);
  }
  return keys;
}
