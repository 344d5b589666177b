import { splitWords } from "../../signals/words/tokens.ts";
import { readItems } from "../items.ts";
import type { Db } from "../store/dialect.ts";
import type { ItemRow } from "../store/tables.ts";
import { toFloats } from "../vectors.ts";

const PER_CATEGORY = 150;
const SHOWN = 6;

/** The labelled items of its candidate categories that share most of its rarer words, or look most like it. */
export async function similarLabelled(db: Db, item: ItemRow): Promise<ItemRow[]> {
  const alternatives: [number, number][] = JSON.parse(item.alternatives ?? "[]");
  const doubt = await db.selectFrom("doubts").select("categoryKey").where("itemKey", "=", item.key).executeTakeFirst();
  const pool: Pick<ItemRow, "key" | "title">[] = [];
  for (const categoryKey of new Set(
    [item.categoryKey ?? [], doubt?.categoryKey ?? [], alternatives.map(([key]) => key)].flat(),
  )) {
    const kept = db
      .selectFrom("items")
      .select(["key", "title"])
      .where("categoryKey", "=", categoryKey)
      .where("status", "=", "kept");
    pool.push(
      ...(await kept
        .where("withdrawnAt", "is", null)
        .where("key", "!=", item.key)
        .orderBy("key", "desc")
        .limit(PER_CATEGORY)
        .execute()),
    );
  }
  const byWords = wordLikeness(
    item.title,
    pool.map(({ title }) => title),
  );
  const byPicture = await pictureLikeness(
    db,
    item.key,
    pool.map(({ key }) => key),
  );
  const scored = pool.map(({ key }, at) => ({ key, score: byWords[at] + (byPicture.get(key) ?? 0) }));
  const best = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return readItems(
    db,
    best.slice(0, SHOWN).map(({ key }) => key),
  );
}

function wordLikeness(title: string, others: readonly string[]): number[] {
  const bags = [title, ...others].map((text) => [...new Set(splitWords(text))]);
  const uses = new Map<string, number>();
  for (const word of bags.flat()) uses.set(word, (uses.get(word) ?? 0) + 1);
  const mass = (words: string[]): number =>
    words.reduce((sum, word) => sum + Math.log(1 + bags.length / (uses.get(word) ?? 1)) ** 2, 0);
  const own = new Set(bags[0]);
  return bags
    .slice(1)
    .map((bag) => mass(bag.filter((word) => own.has(word))) / (Math.sqrt(mass(bag) * mass(bags[0])) || 1));
}

/** Only from vectors that are stored already: a reviewer is waiting. */
async function pictureLikeness(db: Db, key: number, others: readonly number[]): Promise<Map<number, number>> {
  const vectors = db.selectFrom("vectors").select(["itemKey", "encoder", "vector"]).where("signal", "=", "picture");
  const own = await vectors.where("itemKey", "=", key).executeTakeFirst();
  if (!own || others.length === 0) return new Map();
  const dot = (a: Float32Array, b: Float32Array): number => a.reduce((sum, value, at) => sum + value * b[at], 0);
  const mine = toFloats(own.vector);
  const rows = await vectors.where("itemKey", "in", others).where("encoder", "=", own.encoder).execute();
  return new Map(
    rows.map(({ itemKey, vector }) => {
      const theirs = toFloats(vector);
      return [itemKey, dot(mine, theirs) / (Math.sqrt(dot(mine, mine) * dot(theirs, theirs)) || 1)];
    }),
  );
}
