import { expect, test } from "vitest";
import { testArchive } from "../archive.testing.ts";
import { Archive } from "../archive.ts";
import { searchArchive } from "../search/search.ts";
import { BLOCK } from "./packing.ts";

test("a change of text, category or date is in the very next search", async () => {
  const { keys, change, category } = await testArchive([
    { title: "old barn", category: "Farms", others: ["Towns"] },
    "mill",
  ]);
  expect(await keys("barn")).toEqual([1]);
  await change(1, { title: "new silo", otherCategories: null, facts: '{"date":"1950"}' });
  expect(await keys("barn")).toEqual([]);
  expect(await keys("silo", { from: "1950" })).toEqual([1]);
  expect(await keys("", { categoryKey: await category("Towns") })).toEqual([]);
});

test("two servers that index many blocks at once give the same answers", async () => {
  const count = 4 * BLOCK + 10;
  const items = Array.from({ length: count }, (_, at) => ({
    title: `photo ${at % 2 ? "odd" : "even"}`,
    facts: { creator: `Author ${at % 3}` },
  }));
  const { archive, collection, change } = await testArchive(items);
  const other = new Archive(collection);
  const ask = () =>
    Promise.all(
      [archive, other].map((one) => searchArchive(one, { audience: "customer", query: "odd", facets: true })),
    );
  const [first, second] = await ask();
  expect(first.total).toBe(count / 2);
  expect(first.facets.fields[0].values.reduce((sum, value) => sum + value.count, 0)).toBe(count / 2);
  expect(second).toEqual(first);
  await change(2 * BLOCK, { publishedAt: null });
  expect((await ask()).map(({ total }) => total)).toEqual([count / 2 - 1, count / 2 - 1]);
  await other.close();
});
