import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { byteBudget } from "./byte-budget.ts";

test("jobs share the budget, a larger one runs alone, and a failed one gives its bytes back", async () => {
  const withRoom = byteBudget(10);
  const totals: number[] = [];
  let held = 0;
  const job = (bytes: number) =>
    withRoom(async (reserve) => {
      await reserve(bytes);
      held += bytes;
      totals.push(held);
      await setImmediate();
      held -= bytes;
      throw new Error("failed");
    });
  await Promise.allSettled([4, 4, 25, 4].map(job));
  expect(totals).toEqual([4, 8, 8, 25]);
});
