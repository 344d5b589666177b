import { expect, test } from "vitest";
import { testArchive } from "../archive.testing.ts";
import { changeArchiveSettings } from "../settings.ts";

const PHOTOS = [
  {
    title: "wheat",
    category: "Work > Farms > Wheat",
    facts: { creator: "Ada Field", date: "1941-10", place: "Salem, Ohio" },
    cells: { colour: "gold" },
  },
  {
    title: "mill",
    category: "Work > Mills",
    others: ["Towns", "Work > Farms"],
    facts: { creator: "Ada Field", date: "1941" },
    cells: { cost: "secret" },
  },
  {
    title: "street",
    category: "Towns",
    status: "review",
    facts: { creator: "José Calle", date: "1942-01-05", place: "Ohio" },
    cells: { colour: "grey" },
  },
  { title: "sky" },
];

test("Q6: a photo dated by month or year is found by a range that holds it, and is shown as written", async () => {
  const { keys, search } = await testArchive(PHOTOS);
  expect(await keys("", { from: "1941", to: "1941" })).toEqual([1, 2]);
  expect(await keys("", { from: "1941-10-01", to: "1941-10-31" })).toEqual([1, 2]);
  expect(await keys("", { from: "1941-11" })).toEqual([2, 3]);
  expect(await keys("", { to: "1940" })).toEqual([]);
  expect((await search("", { sort: "oldest" })).hits.map(({ date }) => date)).toEqual([
    "1941",
    "1941-10",
    "1942-01-05",
    undefined,
  ]);
});

test("a category holds all below it, and items that have it as a further category", async () => {
  const { keys, category } = await testArchive(PHOTOS);
  expect(await keys("", { categoryKey: await category("Work") })).toEqual([1, 2]);
  expect(await keys("", { categoryKey: await category("Work > Farms > Wheat") })).toEqual([1]);
  expect(await keys("", { categoryKey: await category("Towns") })).toEqual([2, 3]);
  expect(await keys("", { categoryKey: 999 })).toEqual([]);
});

test("a model's guess counts, marked as automatic", async () => {
  const { search, category } = await testArchive(PHOTOS);
  const { hits } = await search("", { categoryKey: await category("Towns") });
  expect(hits).toMatchObject([
    { title: "street", automatic: true },
    { title: "mill", automatic: false },
  ]);
});

test("author and place are found as words, as fields and as whole values", async () => {
  const { keys } = await testArchive(PHOTOS);
  expect(await keys("field wheat")).toEqual([1]);
  expect(await keys("author:jose")).toEqual([3]);
  expect(await keys("ohio -author:calle")).toEqual([1]);
  expect(await keys("", { creator: "field ada", place: "ohio" })).toEqual([1]);
  expect(await keys("", { creator: "wheat" })).toEqual([]);
  expect(await keys("", { values: [{ field: "place", value: "Ohio" }] })).toEqual([3]);
});

test("facets count each result once in a category, and lead one level down", async () => {
  const { search, category } = await testArchive(PHOTOS);
  expect((await search("", { facets: true })).facets).toMatchObject({
    categories: [
      { name: "Towns", count: 2 },
      { name: "Work", count: 2 },
    ],
    years: [
      { year: 1941, count: 2 },
      { year: 1942, count: 1 },
    ],
    fields: [
      {
        field: "creator",
        values: [
          { value: "Ada Field", count: 2 },
          { value: "José Calle", count: 1 },
        ],
      },
      { field: "place" },
    ],
  });
  expect((await search("", { facets: true, categoryKey: await category("Work") })).facets).toMatchObject({
    trail: [{ name: "Work" }],
    categories: [
      { name: "Farms", count: 2 },
      { name: "Mills", count: 1 },
    ],
  });
});

test("the catalogue's other columns are the operator's until they are made public", async () => {
  const { keys, search, collection } = await testArchive(PHOTOS);
  const gold = { values: [{ field: "colour", value: "gold" }] };
  expect(await keys("cost:secret", { audience: "operator" })).toEqual([2]);
  for (const query of ["cost:secret", "secret", "colour:gold"]) expect(await keys(query)).toEqual([]);
  await expect(search("", gold)).rejects.toThrow('There is no filter "colour"');

  await changeArchiveSettings(collection, { publicFields: ["colour"] });
  expect(await keys("colour:gold")).toEqual([1]);
  expect(await keys("", gold)).toEqual([1]);
  expect(await keys("secret")).toEqual([]);
  expect((await search("", { facets: true })).facets.fields.map(({ field }) => field)).toEqual([
    "creator",
    "place",
    "colour",
  ]);
});
