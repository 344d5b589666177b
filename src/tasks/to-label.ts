import type { Item } from "../catalog/item.ts";
import type { Result } from "../catalog/result.ts";
import { pickTypical } from "../learn/typical.ts";
import type { Context } from "../methods/method.ts";
import { itemKey } from "../signals/item-key.ts";
import { likenesses } from "../signals/likeness.ts";
import type { Model } from "./model.ts";

/** A batch is picked from the most doubtful items: this many times its size, within these bounds. */
const POOL_FACTOR = 15;
const MIN_POOL = 200;
const MAX_POOL = 3000;

export function poolSize(count: number): number {
  return Math.max(count, Math.min(MAX_POOL, Math.max(MIN_POOL, POOL_FACTOR * count)));
}

/** From 0 to 1: how closely the runner-up follows. 0 for an item that has its category, or nothing to read. */
export function doubtOf({ status, category, confidence, alternatives }: Result): number {
  if (status === "kept" || status === "accepted" || !category) return 0;
  return Math.max(1e-6, 1 - confidence + (alternatives[0]?.confidence ?? 0));
}

/**
 * The positions of the items whose labels would teach most, best first: each is uncertain, typical of other uncertain
 * items, and unlike those before it.
 */
export async function pickToLabel(
  items: readonly Item[],
  results: readonly Result[],
  count: number,
  model: Pick<Model, "signals">,
  context: Context,
): Promise<number[]> {
  const doubts = results.map(doubtOf);
  const distinct = new Map<string, number>();
  for (const at of [...items.keys()].filter((one) => doubts[one] > 0).sort((a, b) => doubts[b] - doubts[a])) {
    const key = `${itemKey(items[at])} ${items[at].picture ?? ""}`;
    if (distinct.size < poolSize(count) && !distinct.has(key)) distinct.set(key, at);
  }
  const pool = [...distinct.values()];
  if (pool.length <= count || pool.length > MAX_POOL) return pool.slice(0, count);
  const alike = await likenesses(
    pool.map((at) => items[at]),
    model.signals,
    context.features,
  );
  return pickTypical(
    alike,
    pool.map((at) => doubts[at]),
    count,
  ).map((place) => pool[place]);
}
