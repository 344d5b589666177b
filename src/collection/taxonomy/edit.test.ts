import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Taxonomy } from "../../catalog/taxonomy.ts";
import { readTree } from "../category-tree.ts";
import { ANA, CATEGORIES, offers, openTestCollection, taxonomyOf } from "../collection.testing.ts";
import { undo } from "../review/decisions.ts";
import { addCategory, changeCategory, mergeCategory, removeCategory, splitCategory } from "./edit.ts";
import { ITEMS_A_MOVE } from "./follow.ts";
import { loadTaxonomy } from "./load.ts";

const { kettle, lamp, toaster } = CATEGORIES;
const paths = async (collection) => (await readTree(collection)).assignable.map(({ path }) => path).sort();

test("labels follow a renaming and a move, and so do files that still use the old path", async () => {
  const { collection, importRows, item, keyOf } = await openTestCollection();
  await importRows(offers(6, 6));
  await changeCategory(collection, await keyOf(kettle), { name: "Boilers" });
  await changeCategory(collection, await keyOf("Kitchen"), { parentKey: await keyOf("Home") });
  await loadTaxonomy(collection, taxonomyOf(kettle, toaster, lamp));
  await importRows(offers(9, 9));
  for (const id of ["o0", "o6"])
    expect(await item(id)).toMatchObject({ status: "kept", category: "Home > Kitchen > Boilers" });
  expect(await paths(collection)).toEqual(["Home > Kitchen > Boilers", "Home > Kitchen > Toasters", lamp]);
});

test("a merge takes labels, guesses, other categories and the old model's later guesses along", async () => {
  const { collection, importRows, item, keyOf } = await openTestCollection();
  const rows = [...offers(33, 30), { id: "both", title: "Kettle and lamp", category: `${lamp} | ${kettle}` }];
  await importRows(rows);
  await mergeCategory(collection, await keyOf(kettle), await keyOf(toaster));
  await importRows([...rows, ...offers(1, 0, 99)]);
  expect(await item("o0")).toMatchObject({ status: "kept", category: toaster });
  for (const id of ["o30", "o99"]) expect(await item(id)).toMatchObject({ origin: "model", category: toaster });
  expect(await item("both")).toMatchObject({ category: lamp, otherCategories: `[${await keyOf(toaster)}]` });
});

test("the items of a split or removed category wait in review, whatever the model or the old file says", async () => {
  const { collection, importRows, item, keyOf, run, label } = await openTestCollection();
  await importRows(offers(30, 30));
  expect(await splitCategory(collection, await keyOf(kettle), ["Electric kettles", "Stove kettles"])).toBe(10);
  expect(await removeCategory(collection, await keyOf(lamp))).toBe(10);
  await importRows(offers(30, 30));
  await run("train");
  for (const id of ["o0", "o2"]) expect((await item(id)).status).toBe("review");
  expect(await paths(collection)).toEqual(["Kitchen > Electric kettles", "Kitchen > Stove kettles", toaster]);
  await label("o0", "Kitchen > Stove kettles");
  expect((await item("o0")).status).toBe("kept");
});

test("a large category's items are moved by a job, and an export meanwhile shows where they are going", async () => {
  const { collection, importRows, items, keyOf, settle, exportFile } = await openTestCollection();
  const each = ITEMS_A_MOVE + 10;
  await importRows(offers(3 * each, 3 * each));
  await mergeCategory(collection, await keyOf(kettle), await keyOf(toaster));
  expect(await removeCategory(collection, await keyOf(lamp))).toBe(each);
  expect((await items()).filter(({ version }) => version > 0)).toHaveLength(2 * ITEMS_A_MOVE);
  const meanwhile = readFileSync(await exportFile(), "utf8");
  await settle();
  expect(readFileSync(await exportFile(), "utf8")).toBe(meanwhile);
  const after = await items();
  expect(after.filter(({ status, category }) => status === "kept" && category === toaster)).toHaveLength(2 * each);
  expect(after.filter(({ status, held }) => status === "review" && held)).toHaveLength(each);
});

test("an undone decision gives back the earlier label, though its category was merged or removed since", async () => {
  const { collection, importRows, item, keyOf, label } = await openTestCollection();
  await importRows(offers(3, 3));
  const decided = [await label("o0", "Home"), await label("o2", "Home")];
  await mergeCategory(collection, await keyOf(kettle), await keyOf(toaster));
  await removeCategory(collection, await keyOf(lamp));
  await undo(
    collection,
    ANA,
    decided.map(({ applied }) => applied[0].historyKey),
  );
  expect(await item("o0")).toMatchObject({ status: "kept", category: toaster });
  expect(await item("o2")).toMatchObject({ status: "review", held: 1 });
});

test("an edit that would make a cycle or two categories with one path is refused", async () => {
  const { collection, keyOf } = await openTestCollection();
  await loadTaxonomy(collection, taxonomyOf(kettle, toaster));
  const [kitchen, kettles] = [await keyOf("Kitchen"), await keyOf(kettle)];
  await expect(changeCategory(collection, kitchen, { parentKey: kettles })).rejects.toThrow(/under itself/);
  await expect(mergeCategory(collection, kitchen, kettles)).rejects.toThrow(/below it/);
  await expect(addCategory(collection, { name: " toasters", parentKey: kitchen })).rejects.toThrow(/exists already/);
  await expect(addCategory(collection, { name: "A > B" })).rejects.toThrow(/">"/);
});

test("labels that were ids find their categories when the taxonomy comes later", async () => {
  const { collection, importRows, item } = await openTestCollection();
  await importRows([{ id: "a", title: "Kettle", category: "751" }]);
  await loadTaxonomy(
    collection,
    new Taxonomy({
      entries: [
        { id: "751", names: ["Kitchen", "Kettles"] },
        { id: "9", names: ["Home"] },
      ],
    }),
  );
  expect(await item("a")).toMatchObject({ status: "kept", category: kettle });
  expect(await paths(collection)).toEqual(["Home", kettle]);
});
