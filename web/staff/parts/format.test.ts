import { expect, test } from "vitest";
import { counted, exactPercent, percent } from "./format.ts";

test.each([
  [0, "0%"],
  [0.001, "<1%"],
  [0.456, "46%"],
  [0.9999, "99%"],
  [1, "100%"],
])("the share %s reads %s", (share, text) => {
  expect(percent(share)).toBe(text);
});

test("a target keeps its decimal", () => {
  expect([0.95, 0.995].map(exactPercent)).toEqual(["95%", "99.5%"]);
});

test("a count agrees with its noun", () => {
  expect([counted(1, "item"), counted(8200, "category", "categories")]).toEqual(["1 item", "8,200 categories"]);
});
