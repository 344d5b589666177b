import { expect, test } from "vitest";
import { parseQuery } from "./query.ts";

test("phrases, exclusions and known fields are told from words", () => {
  const { clauses, prose } = parseQuery('Camión “red barn” -snow by:"Jo Doe" t-shirt 16:9', (typed) =>
    typed === "by_" ? "creator_" : undefined,
  );
  expect(clauses).toMatchObject([
    { words: ["camion"], exact: false, excluded: false },
    { words: ["red", "barn"], exact: true },
    { words: ["snow"], excluded: true },
    { words: ["jo", "doe"], scope: "creator_" },
    { words: ["t"], excluded: false },
    { words: ["shirt"], excluded: false },
    { words: ["16"] },
    { words: ["9"] },
  ]);
  expect(prose).toBe("Camión red barn t-shirt 16:9");
});

test("a quote that is never closed is ignored", () => {
  expect(parseQuery('12" records').clauses.map(({ words }) => words)).toEqual([["12"], ["records"]]);
});

test("a query past the limit is refused", () => {
  expect(() => parseQuery("a".repeat(501))).toThrow("500 characters");
});
