import { sql } from "kysely";
import type { Collection } from "../../collection/collection.ts";
import { dateRange } from "../text/dates.ts";

/** Amounts in different currencies are never added. */
export interface Sold {
  readonly currency: string;
  readonly licences: number;
  /** Before tax. */
  readonly net: number;
  readonly tax: number;
}

export interface Sales {
  readonly totals: Sold[];
  readonly byPhoto: (Sold & { itemKey: number; itemId: string; title: string })[];
  readonly byAuthor: (Sold & { creator: string })[];
}

const MAX_ROWS = 1000;

/** What was paid for between two dates, in UTC, the best-selling first. */
export async function readSales({ db }: Collection, from?: string, to?: string): Promise<Sales> {
  const [first, last] = dateRange(from, to);
  const sold = db
    .selectFrom("orderLines")
    .innerJoin("orders", "orders.key", "orderLines.orderKey")
    .where("state", "=", "paid")
    .where("paidAt", ">=", startOf(first))
    .where("paidAt", "<", endOf(last))
    .select([
      "currency",
      sql<number>`count(*)`.as("licences"),
      sql<number>`cast(sum(price) as bigint)`.as("net"),
      sql<number>`cast(sum(tax) as bigint)`.as("tax"),
    ])
    .groupBy("currency")
    .orderBy("net", "desc")
    .limit(MAX_ROWS);
  return {
    totals: await sold.execute(),
    byPhoto: await sold
      .select(({ fn }) => ["itemKey", fn.max("itemId").as("itemId"), fn.max("title").as("title")])
      .groupBy("itemKey")
      .orderBy("itemKey")
      .execute(),
    byAuthor: await sold.select("creator").groupBy("creator").orderBy("creator").execute(),
  };
}

function startOf(day: number): number {
  return Date.UTC(Math.floor(day / 10_000), (Math.floor(day / 100) % 100) - 1, day % 100);
}

/** A range names the end of any month as its 31st. */
function endOf(day: number): number {
  return Math.min(startOf(day + 1), startOf(day - (day % 100) + 101));
}
