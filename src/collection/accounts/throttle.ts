import type { Collection } from "../collection.ts";
import { ThrottledError } from "../errors.ts";

/** Counts a try under this name, for all servers at once, and refuses it past the limit. */
export async function throttle(collection: Collection, name: string, limit: number, periodMs: number): Promise<void> {
  const { count, resetsAt } = await collection.write(async ({ tx, now }) => {
    await tx.deleteFrom("throttles").where("resetsAt", "<=", now).execute();
    return tx
      .insertInto("throttles")
      .values({ name, count: 1, resetsAt: now + periodMs })
      .onConflict((conflict) => conflict.column("name").doUpdateSet((it) => ({ count: it("throttles.count", "+", 1) })))
      .returningAll()
      .executeTakeFirstOrThrow();
  });
  if (count > limit)
    throw new ThrottledError(`Too many tries. Try again in ${Math.ceil((resetsAt - Date.now()) / 60_000)} min.`);
}

/** Takes back a try that turned out to be fine. */
export async function forgive(collection: Collection, name: string): Promise<void> {
  await collection.write(({ tx }) =>
    tx
      .updateTable("throttles")
      .set((it) => ({ count: it("count", "-", 1) }))
      .where("name", "=", name)
      .execute(),
  );
}
