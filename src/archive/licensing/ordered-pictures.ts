import type { Db } from "../../collection/store/dialect.ts";

/** An order delivers the file that was ordered, even after its item has been given another. */
export async function isOrdered(db: Db, pattern: string): Promise<boolean> {
  const lines = db.selectFrom("orderLines").select("key").where("picture", "like", pattern);
  return (await lines.limit(1).executeTakeFirst()) !== undefined;
}
