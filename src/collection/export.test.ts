import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { openTable } from "../formats/tables/open-table.ts";
import { wavePicture } from "../signals/features.testing.ts";
import { readTree } from "./category-tree.ts";
import { ANA, CATEGORIES, csv, offers, openTestCollection, taxonomyOf } from "./collection.testing.ts";
import { exportItems } from "./export.ts";
import { decide } from "./review/decisions.ts";

const { kettle, lamp, toaster } = CATEGORIES;
const FORMATS = ["csv", "tsv", "xlsx", "jsonl"];

async function readBack(file) {
  const table = await openTable(file);
  const rows = [];
  for await (const batch of table.batches()) rows.push(...batch.rows);
  return rows.map((cells) => Object.fromEntries(table.header.map((name, at) => [name, cells[at]])));
}

/** Thirty labels, and ten guesses that count as accepted. */
async function withAccepted() {
  const opened = await openTestCollection();
  await opened.importRows(offers(40, 30));
  await opened.db
    .updateTable("items")
    .set({ status: "accepted", origin: "certificate" })
    .where("status", "!=", "kept")
    .execute();
  return opened;
}

test.each(FORMATS)("sources that name their columns differently share them in a %s export", async (format) => {
  const { importRows, exportFile } = await openTestCollection({ sortOnArrival: false });
  await importRows([{ id: "100", title: "Kettle", "Price €": "9", colour: "red", category: kettle }], { source: "a" });
  await importRows([{ Name: "Lamp", "Product ID": "100", "Price $": "7", Colour: "blue", Category: lamp }], {
    source: "b",
  });
  const rows = await readBack(await exportFile({}, `all.${format}`));
  expect(rows).toMatchObject([
    {
      id: "100",
      title: "Kettle",
      "Price €": "9",
      "Price $": "",
      colour: "red",
      category: kettle,
      shelfmark_source: "a",
    },
    { id: "100", title: "Lamp", "Price €": "", "Price $": "7", colour: "blue", category: lamp, shelfmark_source: "b" },
  ]);
  const [own] = await readBack(await exportFile({ source: "b" }, `b.${format}`));
  expect(Object.keys(own).slice(0, 6).join()).toBe("Name,Product ID,Price $,Colour,Category,predicted_category");
});

test("an export of several sources comes back as one file, each row to its source", async () => {
  const { importRows, importFile, exportFile, items } = await openTestCollection({ sortOnArrival: false });
  await importRows([{ id: "100", title: "Boil", colour: "red", category: kettle }], { source: "a" });
  await importRows([{ Name: "Glow", "Product ID": "100", Category: "" }], { source: "b" });
  const exported = await exportFile();
  const text = readFileSync(exported, "utf8");
  expect(await importFile(exported, { replace: true })).toMatchObject({ source: "a, b", unchanged: 2, missing: 0 });
  expect(readFileSync(await exportFile(), "utf8")).toBe(text);

  writeFileSync(exported, text.replace("Glow,,", `Glow,,${lamp}`));
  const fresh = await openTestCollection({ sortOnArrival: false });
  expect(await importFile(exported)).toMatchObject({ new: 0, changed: 1, labelled: 1 });
  expect(await fresh.importFile(exported)).toMatchObject({ new: 2, labelled: 2 });
  for (const rows of [await items(), await fresh.items()]) {
    expect(rows).toMatchObject([
      { sourceKey: 1, id: "100", title: "Boil", category: kettle },
      { id: "100", title: "Glow", category: lamp, status: "kept" },
    ]);
    expect(rows[1].sourceKey).not.toBe(1);
  }
});

test("such a file is refused whole where its rows could go astray", async () => {
  const { importRows, items } = await openTestCollection({ sortOnArrival: false });
  await importRows([{ Handle: "glow", Title: "Glow", "Body (HTML)": "", "Variant SKU": "g1", "Option1 Value": "S" }]);
  const from = (...sources) => sources.map((shelfmark_source) => ({ id: "1", title: "Glow", shelfmark_source }));
  for (const [rows, source, message] of [
    [from("a", "b"), "a", /leave out --source/],
    [from("a", ""), undefined, /row 3: shelfmark_source is empty/],
    [from("a", "a"), undefined, /row 3: .* the id "1" twice/],
    [from("a", "shop"), undefined, /row 3: the source "shop" is a shop system's/],
  ])
    await expect(importRows(rows, { source })).rejects.toThrow(message);
  expect(await items()).toHaveLength(1);
});

test("sidecars for several photo folders are each written beside their own photo", async () => {
  const { collection, runtime, importRows, importFile, label } = await openTestCollection({ sortOnArrival: false });
  const folders = [];
  for (const n of [0, 1]) {
    folders.push(tempFolder({ "same.png": await wavePicture(40, n) }));
    await importFile(folders[n], { source: `folder ${n}`, taxonomy: taxonomyOf(kettle, lamp) });
    if (n === 0) await label("same.png", kettle);
  }
  const categoryKey = (await readTree(collection)).atPath(lamp).key;
  await decide(collection, ANA, [{ itemKey: 2, version: 0, categoryKey }]);
  await exportItems(collection, { for: "xmp" }, runtime);
  const sidecars = folders.map((folder) =>
    readFileSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(".xmp")),
      ),
      "utf8",
    ),
  );
  expect(sidecars.map((text) => [/Kettles/.test(text), /Lamps/.test(text)])).toEqual([
    [true, false],
    [false, true],
  ]);

  await importRows(offers(3, 0));
  await expect(exportItems(collection, { for: "xmp" }, runtime)).rejects.toThrow(/--source/);
});

test("a source that must be chosen, or is unknown, is refused with the names to choose from", async () => {
  const { importRows, exportFile } = await openTestCollection({ sortOnArrival: false });
  for (const source of ["a", "b"]) await importRows(offers(3, 3), { source });
  for (const options of [{ for: "merchant" }, { source: "c" }])
    await expect(exportFile(options)).rejects.toThrow(/--source.*"a" and "b"/);
});

test.each(FORMATS)("a %s export carries people's choices to a new collection, and no guess", async (format) => {
  const { importRows, label, exportFile } = await withAccepted();
  await exportFile();
  await importRows(offers(40, 40));
  await label("o0", lamp);
  await label("o39", toaster);
  const exported = await exportFile({}, `sorted.${format}`);
  expect((await readBack(exported)).filter(({ status, category }) => status !== "kept" && category)).toEqual([]);

  const fresh = await openTestCollection({ sortOnArrival: false });
  expect(await fresh.importFile(exported)).toMatchObject({ new: 40, labelled: 31 });
  expect(await fresh.item("o0")).toMatchObject({ status: "kept", category: lamp });
  expect(await fresh.item("o39")).toMatchObject({ status: "kept", category: toaster });
});

test("an accepted guess is no label, though it never was exported or comes back through another source", async () => {
  const { importRows } = await withAccepted();
  expect(await importRows(offers(40, 40), { sort: false })).toMatchObject({ labelled: 0, ownGuesses: 10 });
  await importRows(offers(40, 0), { source: "copy", sort: false });
  expect(await importRows(offers(40, 40), { source: "copy", sort: false })).toMatchObject({ labelled: 30 });
});

test("a sorted file's guess is no label in another spelling", async () => {
  const { importFile } = await openTestCollection({ sortOnArrival: false });
  const row = {
    id: "1",
    title: "Glow",
    category: "home>lamps",
    predicted_category: lamp,
    confidence: 1,
    status: "accepted",
  };
  expect(await importFile(join(tempFolder({ "s.csv": csv([row]) }), "s.csv"))).toMatchObject({ labelled: 0 });
});

test("a guess that stayed behind in review does not void the same label from a person", async () => {
  const { db, importRows, exportFile } = await openTestCollection();
  await importRows(offers(40, 30));
  await db.updateTable("items").set({ status: "review" }).where("status", "!=", "kept").execute();
  expect(readFileSync(await exportFile({ for: "merchant" }, "feed.tsv"), "utf8")).not.toContain("o39");
  expect(await importRows(offers(40, 40), { sort: false })).toMatchObject({ labelled: 10 });
});
