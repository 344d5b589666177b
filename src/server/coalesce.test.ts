import { expect, test } from "vitest";
import { coalesced } from "./coalesce.ts";

test("single items that arrive together share batches, and each gets its own result", async () => {
  const sizes = [];
  const sort = coalesced(async (items) => {
    sizes.push(items.length);
    return items.map(({ id }) => id);
  });
  const items = Array.from({ length: 41 }, (_, id) => ({
    id,
    picture: id === 5 ? "https://example.com/a.png" : undefined,
  }));
  expect(await Promise.all(items.map((item) => sort([item])))).toEqual(items.map(({ id }) => [id]));
  expect(sizes).toEqual([1, 32, 8]);
});
