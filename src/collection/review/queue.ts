import type { Collection } from "../collection.ts";
import { countStatuses } from "../overview.ts";
import type { Db } from "../store/dialect.ts";
import type { ItemRow } from "../store/tables.ts";

/** First the picks of the last sort, then the least sure. Empty items come last: there is nothing to look at. */
export async function reviewQueue(db: Db, limit: number): Promise<ItemRow[]> {
  // PostgreSQL reads the index in order only when asked for the order of all its columns.
  const leastSure = db
    .selectFrom("items")
    .selectAll("items")
    .where("status", "=", "review")
    .where("withdrawnAt", "is", null)
    .orderBy("withdrawnAt")
    .orderBy("confidence");
  const positions = await db.selectFrom("picks").select("itemKey").orderBy("position").execute();
  const order = new Map(positions.map(({ itemKey }, at) => [itemKey, at]));
  const picked =
    order.size === 0
      ? []
      : await db
          .selectFrom("items")
          .selectAll()
          .where("key", "in", [...order.keys()])
          .execute();
  const queue = picked
    .filter(({ status, withdrawnAt }) => status === "review" && withdrawnAt === null)
    .sort((a, b) => (order.get(a.key) ?? 0) - (order.get(b.key) ?? 0));
  for (const comparison of [">", "="] as const) {
    if (queue.length >= limit) break;
    const more = await leastSure.where("confidence", comparison, 0).limit(limit).execute();
    queue.push(...more.filter(({ key }) => !order.has(key)));
  }
  return queue.slice(0, limit);
}

// Counting this many takes a few milliseconds.
const QUICK_TO_COUNT = 50_000;
const RECOUNT_MS = 3000;

const lengths = new WeakMap<Collection, { count: number; at: number }>();

/** Exact for a short queue. Of a long one, the last count: a reviewer does not wait for the next. */
export async function queueLength(collection: Collection): Promise<number> {
  const recount = async (): Promise<number> => {
    const { review: count } = await countStatuses(collection, ["review"]);
    lengths.set(collection, { count, at: Date.now() });
    return count;
  };
  const last = lengths.get(collection);
  if (!last || last.count <= QUICK_TO_COUNT) return recount();
  if (Date.now() - last.at > RECOUNT_MS) {
    last.at = Date.now();
    recount().catch(() => lengths.delete(collection));
  }
  return last.count;
}

export function reviewGroups(
  { scans }: Collection,
  status: "review" | "suggested",
): Promise<{ categoryKey: number | null; items: number }[]> {
  return scans
    .selectFrom("items")
    .select(({ fn }) => ["categoryKey", fn.countAll<number>().as("items")])
    .where("categoryKey", "is not", null)
    .where("status", "=", status)
    .where("withdrawnAt", "is", null)
    .groupBy("categoryKey")
    .orderBy("items", "desc")
    .orderBy("categoryKey")
    .limit(200)
    .execute();
}
