import { expect, test } from "vitest";
import { bringBack, decideFirst, emptyLineUp, replenish, skipFirst } from "./line-up.ts";

const items = (...keys) => keys.map((key) => ({ key }));
const start = replenish(emptyLineUp(), items(1, 2, 3, 4));

test("a new ranking leaves the item on screen and the next where they are", () => {
  expect(replenish(start, items(9, 4, 2, 8)).waiting).toEqual(items(1, 2, 9, 4, 8));
});

test("a decided or skipped item does not return with an answer that was already on its way", () => {
  expect(replenish(skipFirst(decideFirst(start)), items(1, 2, 3, 4, 5)).waiting).toEqual(items(3, 4, 5));
});

test("an item that is brought back stands first, once, and can be decided again", () => {
  const undone = replenish(bringBack(decideFirst(start), items(1)), items(1, 2, 3));
  expect(undone.waiting).toEqual(items(1, 2, 3));
  expect(undone.decided.size).toBe(0);
  expect(bringBack(skipFirst(start), items(1)).skipped).toEqual([]);
});
