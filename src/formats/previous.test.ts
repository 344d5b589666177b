import { expect, test } from "vitest";
import { read, result, sort, source, taxonomyOf } from "./catalogue.testing.ts";
import { readPrevious } from "./previous.ts";

const taxonomy = taxonomyOf(["1 = Home > Lamps", "2 = Home > Mugs"]);
const [lamps] = taxonomy.categories;

async function nextWeek(before, statuses, after) {
  const { bytes } = await sort(before, (_, i) => result(lamps, statuses[i]), { taxonomy });
  const { items, earlier } = (await readPrevious(source(bytes))).apply((await read(after)).items, taxonomy);
  return items.map(({ labels }, i) => [labels, earlier[i]?.status]);
}

test.each([
  ["our guess keeps its status and is no label", "accepted", "7,Lamp,home>lamps", [undefined, "accepted"]],
  ["so does our guess as an id", "suggested", "7,Lamp,1", [undefined, "suggested"]],
  ["a person's correction is a label", "suggested", "7,Lamp,Home > Mugs", [["Home > Mugs"], undefined]],
  ["a label that was a person's stays one", "kept", "7,Lamp,Home > Lamps", [["Home > Lamps"], undefined]],
  ["a label beside our guess is the only label", "suggested", "7,Lamp,Home > Lamps | Sale", [["Sale"], undefined]],
  ["an item with a new title is sorted again", "accepted", "7,Mug,Home > Lamps", [undefined, undefined]],
  ["a new item's label is a label", "suggested", "8,Lamp,Home > Lamps", [["Home > Lamps"], undefined]],
])("%s", async (_, status, row, expected) => {
  expect(await nextWeek("id,title\n7,Lamp\n", [status], `id,title,category\n${row}\n`)).toEqual([expected]);
});

test("items without ids are found by title, wherever their rows have moved", async () => {
  expect(await nextWeek("title\nA\nB\n", ["review", "kept"], "title,category\nB,1\nA,1\n")).toEqual([
    [["1"], undefined],
    [undefined, "review"],
  ]);
});

test("a guess is known again under Magento's root", async () => {
  const after = "sku,name,attribute_set_code,categories\nx,Lamp,Default,Default Category/Home/Lamps\n";
  expect(await nextWeek("sku,name\nx,Lamp\n", ["suggested"], after)).toEqual([[undefined, "suggested"]]);
});
