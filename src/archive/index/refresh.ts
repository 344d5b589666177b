import { setImmediate as breathe } from "node:timers/promises";
import { sql } from "kysely";
import type { Collection, Write } from "../../collection/collection.ts";
import { chunks } from "../../collection/items.ts";
import type { Db } from "../../collection/store/dialect.ts";
import type { Runtime } from "../../io/runtime.ts";
import { readArchiveSettings } from "../settings.ts";
import { searchDialect } from "../store/search-dialect.ts";
import { type AnalysedBlock, analyseBlock, INDEXED } from "./analyse.ts";
import { readOtherColumns } from "./fields.ts";
import { BLOCK } from "./packing.ts";

// Other threads analyse these while this one writes.
const BLOCKS_AHEAD = 3;

/** For each word, how often this run has met it, and how much of that it has stored. */
type WordTally = Map<string, { met: number; stored: number }>;

interface Update extends AnalysedBlock {
  readonly block: number;
  readonly upTo: number;
  /** What it was made from. It is stored only while this still holds. */
  readonly basis: string;
}

/**
 * Brings the index up to every change that was committed before the call. Any number of processes may run it at once,
 * and a run that is cut short leaves the blocks that it finished.
 */
export async function refreshIndex(
  collection: Collection,
  runtime?: Pick<Runtime, "pool" | "progress" | "signal">,
): Promise<void> {
  const { db } = collection;
  const target = await collection.revision();
  const facets = await facetsOf(db);
  const blocks = await staleBlocks(db);
  const analyse =
    runtime && blocks.length > BLOCKS_AHEAD
      ? runtime.pool.module<typeof import("./search-analysis.thread.ts")>("search-analysis").analyseBlock
      : analyseBlock;
  const prepare = (block: number): Promise<Update | undefined> => {
    const update = prepareBlock(collection, block, target, analyse);
    // Its failure is met when its turn comes.
    update.catch(() => {});
    return update;
  };

  const tally: WordTally = new Map();
  const ahead = blocks.slice(0, BLOCKS_AHEAD).map(prepare);
  for (const [done, block] of blocks.entries()) {
    runtime?.signal?.throwIfAborted();
    if (done > 0) runtime?.progress({ step: "Indexing for search", done: done * BLOCK, total: blocks.length * BLOCK });
    const store = (update: Update): Promise<boolean> =>
      collection.writeUnsynced((write) => storeBlock(write, update, tally));
    let update = await ahead.shift();
    while (update && !(await store(update))) update = await prepare(block);
    if (done + BLOCKS_AHEAD < blocks.length) ahead.push(prepare(blocks[done + BLOCKS_AHEAD]));
    await breathe();
  }
  await collection.write(async ({ tx }) => {
    // A facet that was added meanwhile has asked for a pass over everything.
    if ((await facetsOf(tx)) !== facets) return;
    await tx.updateTable("searchState").set({ indexedUpTo: target }).where("indexedUpTo", "<", target).execute();
  });
}

async function facetsOf(db: Db): Promise<string> {
  return JSON.stringify((await readArchiveSettings(db)).publicFields);
}

async function staleBlocks(db: Db): Promise<number[]> {
  const { indexedUpTo } = await db.selectFrom("searchState").select("indexedUpTo").executeTakeFirstOrThrow();
  const rows = await db
    .selectFrom("items")
    .select(sql<number>`"key" / ${sql.lit(BLOCK)}`.as("block"))
    .distinct()
    .where("revision", ">", indexedUpTo)
    .execute();
  return rows.map(({ block }) => block).sort((a, b) => a - b);
}

function basisOf(stored: { upTo: number } | undefined, publicFields: readonly string[]): string {
  return JSON.stringify([stored?.upTo, publicFields]);
}

/** Nothing when the block has every change up to the target already. */
async function prepareBlock(
  collection: Collection,
  block: number,
  target: number,
  analyse: (...change: Parameters<typeof analyseBlock>) => AnalysedBlock | Promise<AnalysedBlock>,
): Promise<Update | undefined> {
  const { db, dialect } = collection;
  const stored = await db.selectFrom("searchBlocks").selectAll().where("block", "=", block).executeTakeFirst();
  if (stored && stored.upTo >= target) return undefined;
  const upTo = await collection.revision();
  const { publicFields } = await readArchiveSettings(db);
  const others = await readOtherColumns(db);
  // An item's rows are half of what would be read, and serve only for columns that have no role.
  const columns = [...others.values()].some(({ length }) => length > 0) ? INDEXED : INDEXED.slice(0, -1);
  const { items } = await db
    .selectFrom("items")
    .select(searchDialect(dialect).jsonRows(columns).as("items"))
    .where("key", ">=", block * BLOCK)
    .where("key", "<", (block + 1) * BLOCK)
    .where("revision", ">", stored?.upTo ?? -1)
    .executeTakeFirstOrThrow();
  // An import that began meanwhile may have such columns.
  if ((await readOtherColumns(db)).size !== others.size) return prepareBlock(collection, block, target, analyse);
  const analysed = await analyse({ data: stored?.data, items, others, publicFields });
  return { ...analysed, block, upTo, basis: basisOf(stored, publicFields) };
}

async function storeBlock(write: Write, update: Update, tally: WordTally): Promise<boolean> {
  const { tx, revision } = write;
  const { block, upTo, data } = update;
  const stored = await tx.selectFrom("searchBlocks").select("upTo").where("block", "=", block).executeTakeFirst();
  if (basisOf(stored, (await readArchiveSettings(tx)).publicFields) !== update.basis) return false;
  if (stored) await tx.updateTable("searchBlocks").set({ revision, upTo, data }).where("block", "=", block).execute();
  else await tx.insertInto("searchBlocks").values({ block, revision, upTo, data }).execute();
  if (update.text.keys.length === 0) return true;

  await searchDialect(write.collection.dialect).writeTerms(tx, update.text);
  const state = await tx.selectFrom("searchState").select("fields").executeTakeFirstOrThrow();
  const fields = JSON.stringify([...new Set([...JSON.parse(state.fields), ...update.fields])]);
  await tx.updateTable("searchState").set({ textRevision: revision, fields }).execute();
  await storeWords(tx, update.words, tally);
  return true;
}

/** Counts only put words in order, so a word is written when it is first met, and again whenever its count has doubled. */
async function storeWords(tx: Db, words: ReadonlyMap<string, number>, tally: WordTally): Promise<void> {
  const rows: { word: string; uses: number }[] = [];
  for (const [word, uses] of words) {
    const count = tally.get(word) ?? { met: 0, stored: 0 };
    if (count.met === 0) tally.set(word, count);
    count.met += uses;
    if (count.met < 2 * count.stored) continue;
    rows.push({ word, uses: count.met - count.stored });
    count.stored = count.met;
  }
  for (const some of chunks(rows, 1000)) {
    await tx
      .insertInto("searchWords")
      .values(some)
      .onConflict((conflict) => conflict.column("word").doUpdateSet({ uses: sql`"searchWords".uses + excluded.uses` }))
      .execute();
  }
}
