import { expect, test } from "vitest";
import { read, source } from "../catalogue.testing.ts";
import { openCatalogue, readItems } from "../open-catalogue.ts";

const ITEMS = [{ title: "Lamp", variants: [{ title: "Small" }] }, { title: "Mug" }];

test.each([
  ["", ITEMS],
  ["products", { products: ITEMS }],
  ["products", { name: "Arda's shop", filters: [{ name: "colour" }], products: ITEMS }],
  ["data.artículos", { data: { total: 2, artículos: ITEMS }, errors: [] }],
])("the items are found at the path %j, on one line or on many", async (path, document) => {
  for (const indent of [0, 2]) {
    const { items, notes } = await read(`${JSON.stringify(document, null, indent)}\n`);
    expect(items.map(({ title }) => title)).toEqual(["Lamp", "Mug"]);
    expect(notes).toEqual(path ? [expect.stringContaining(`the list "${path}"`)] : []);
  }
});

test("a single item is not taken for the wrapper of its variants", async () => {
  const { items } = await read(JSON.stringify(ITEMS[0], null, 2));
  expect(items.map(({ title }) => title)).toEqual(["Lamp"]);
});

test("numbers keep their digits and stay numbers, as in JSON Lines", async () => {
  const { items, jsonColumns } = await read('[{"id": 12345678901234567890, "title": "7", "size": {"cm": 30}}]');
  expect(items[0].rows[0]).toEqual(["12345678901234567890", "7", '{"cm":30}']);
  expect(jsonColumns).toEqual(["id", "size"]);
});

test.each([
  ['{"new": [{"title": "a"}], "old": [{"title": "b"}]}', 'the items could be in "new" or "old"'],
  ['{"products": []}', "holds no items"],
  ["[]", "holds no items"],
  ['["Lamp", "Mug"]', "row 1: each item must be an object"],
  ['{\n"products": [{"title": "a"},]}', "neither valid JSON nor one object a line"],
])("%s is refused with its cause", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("the only line of a JSON Lines file is an item, whatever lists it has", async () => {
  const line = '{"title": "Lamp", "offers": [{"name": "Sale"}]}\n';
  const items = await readItems(await openCatalogue(source(line, "one.jsonl")));
  expect(items.map(({ title }) => title)).toEqual(["Lamp"]);
});
