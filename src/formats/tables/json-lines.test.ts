import { expect, test } from "vitest";
import { read } from "../catalogue.testing.ts";

test("a key that first appears far down is a column", async () => {
  const { header, items } = await read(
    `${'{"title":"lamp"}\n'.repeat(10_000)}{"title":"mug", "categor\\u00eda":["A","B > C"]}`,
  );
  expect(header).toEqual(["title", "categoría"]);
  expect(items.at(-1)).toMatchObject({ row: 10_001, labels: ["B > C", "A"] });
});

test("numbers keep their digits, null is empty, and __proto__ is a key like any other", async () => {
  const { items } = await read(
    '{"id": 1e5,"title":"a\\": 1.50","__proto__":null}\r\n\r\n{"id" :  12345678901234567890,"__proto__":"x"}\r\n',
  );
  expect(items.map(({ rows }) => rows[0])).toEqual([
    ["1e5", 'a": 1.50', ""],
    ["12345678901234567890", "", "x"],
  ]);
});

test.each([
  ['{"title":"a"}\n{"title":\n', /row 2: each line must be one JSON object/],
  ['{"title":"a"}\n[1]\n', /row 2: each line must be one JSON object/],
  [`{"title":${"[".repeat(100)}${"]".repeat(100)}}`, /row 1: values are nested over 64/],
])("a broken line is named", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
