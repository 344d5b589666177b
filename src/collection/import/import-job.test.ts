import { copyFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { Taxonomy } from "../../catalog/taxonomy.ts";
import { keepPart } from "../../formats/taxonomy/part.ts";
import { GIST } from "../../signals/encoder-specs.ts";
import { wavePicture } from "../../signals/features.testing.ts";
import { openFeatures } from "../../signals/open-features.ts";
import { CATEGORIES, csv, offers, openTestCollection, taxonomyOf } from "../collection.testing.ts";
import { pictureOf, readSources } from "../items.ts";
import { itemVectors } from "../vectors.ts";
import { relocateSource } from "./sources.ts";

const { kettle, lamp, toaster } = CATEGORIES;

async function photoFolder() {
  const photos = await Promise.all([0, 1, 2].map(async (n) => [`photos/${n}.png`, await wavePicture(40, n)]));
  return join(tempFolder(Object.fromEntries(photos)), "photos");
}

async function encodePictures({ collection, runtime, items }) {
  const features = openFeatures(runtime);
  const encoded = [];
  const pictures = (encoder, paths) => encoded.push(...paths) && features.pictures(encoder, paths);
  await itemVectors(
    collection,
    { ...features, pictures },
    "picture",
    GIST,
    await items(),
    await readSources(collection),
  );
  return encoded.length;
}

test("labelled rows are kept, the rest are sorted, and the same file again changes nothing", async () => {
  const { importRows, items } = await openTestCollection();
  expect(await importRows(offers(60, 45))).toMatchObject({ new: 60, labelled: 45 });
  const before = await items();
  expect(before.map(({ category }) => category)).toEqual(offers(60, 60).map(({ category }) => category));
  expect(before.filter(({ status }) => status === "kept")).toHaveLength(45);
  expect(await importRows(offers(60, 45))).toMatchObject({ new: 0, changed: 0, unchanged: 60, missing: 0 });
  expect(await items()).toEqual(before);
});

test("labels outside the taxonomy's branch are kept, also in a later file, and add only their own categories", async () => {
  const { importRows, items } = await openTestCollection();
  const whole = taxonomyOf("Home > Mugs", "Home > Lamps", "Toys > Kites", "Toys > Dolls", "Toys > Balls");
  const taxonomy = new Taxonomy(keepPart(whole.data, { branch: "Home" }, {}));
  const rows = [
    { id: "1", title: "Red kite", category: "Toys > Kites" },
    { id: "2", title: "Balls", category: "" },
  ];
  await importRows(rows, { taxonomy });
  await importRows([...rows, { id: "3", title: "Rag doll", category: "Toys > Dolls" }]);
  const [kite, unlabelled, doll] = await items();
  expect([kite, doll]).toMatchObject(
    ["Toys > Kites", "Toys > Dolls"].map((category) => ({ category, status: "kept" })),
  );
  expect(unlabelled.category).not.toBe("Toys > Balls");
});

test("missing items are reported, withdrawn only with replace, and come back with their labels", async () => {
  const { importRows, item, exportFile } = await openTestCollection();
  await importRows(offers(6, 6));
  expect(await importRows(offers(4, 4))).toMatchObject({ missing: 2, withdrawn: 0 });
  expect((await item("o5")).withdrawnAt).toBeNull();
  expect(await importRows(offers(4, 4), { replace: true })).toMatchObject({ missing: 2, withdrawn: 2 });
  expect(readFileSync(await exportFile(), "utf8")).not.toContain("o5");
  await importRows(offers(6, 0));
  expect(await item("o5")).toMatchObject({ withdrawnAt: null, status: "kept", category: lamp });
});

test("an item whose id changed is found by its SKU", async () => {
  const { importRows, items } = await openTestCollection();
  await importRows([{ id: "1", sku: "K-9", title: "Kettle" }]);
  expect(await importRows([{ id: "77", sku: "K-9", title: "Kettle" }])).toMatchObject({ new: 0, missing: 0 });
  expect(await items()).toMatchObject([{ key: 1, id: "77" }]);
});

test("rows with no id, or with the same one, are all stored, and matched again in any order", async () => {
  const { importRows, items } = await openTestCollection();
  const rows = [{ title: "Kettle" }, { title: "Lamp" }, { title: "Lamp" }];
  await importRows(rows);
  expect(await importRows(rows.toReversed())).toMatchObject({ new: 0, missing: 0 });
  await importRows(
    [
      { id: "1", title: "Mug" },
      { id: "1", title: "Jug" },
    ],
    { source: "other" },
  );
  expect((await items()).map(({ title }) => title)).toEqual(["Kettle", "Lamp", "Lamp", "Mug", "Jug"]);
});

test("with no source named, a renamed file is recognised and another supplier's same ids stay apart", async () => {
  const { importFile, items } = await openTestCollection({ sortOnArrival: false });
  const others = offers(4, 0).map((row) => ({ ...row, title: `Sock ${row.id}` }));
  const folder = tempFolder({
    "a/feed.csv": csv(offers(4, 0)),
    "a/next.csv": csv(offers(5, 0)),
    "b/feed.csv": csv(others),
  });
  expect(await importFile(join(folder, "a/feed.csv"))).toMatchObject({ source: "feed", new: 4 });
  expect(await importFile(join(folder, "a/next.csv"))).toMatchObject({ source: "feed", new: 1 });
  expect(await importFile(join(folder, "b/feed.csv"))).toMatchObject({ source: "feed 2", new: 4 });
  expect(await items()).toHaveLength(9);
});

test("a wrong label in the last row stops the import before any item is stored", async () => {
  const { importRows, items } = await openTestCollection();
  const rows = [...offers(2500, 2500), { id: "x", title: "Lamp", category: "Home > Lamp" }];
  await expect(importRows(rows, { taxonomy: taxonomyOf(kettle, toaster, lamp) })).rejects.toThrow(
    /row 2502.*Did you mean "Home > Lamps"/,
  );
  expect(await items()).toEqual([]);
});

test("a person's choice stands against retraining and a changed label in the file", async () => {
  const { importRows, label, item, run } = await openTestCollection();
  await importRows(offers(40, 30));
  await label("o0", lamp);
  await label("o39", lamp);
  await run("train");
  const changed = offers(40, 40).map((row) =>
    row.id === "o0" ? { ...row, title: "New toaster", category: toaster } : row,
  );
  expect(await importRows(changed)).toMatchObject({ overruled: 2 });
  for (const id of ["o0", "o39"])
    expect(await item(id)).toMatchObject({ status: "kept", category: lamp, origin: "person" });
});

test("an exported guess is no label when it comes back, in any source or collection; a correction is", async () => {
  const { importRows, importFile, items, item, exportFile } = await openTestCollection();
  await importRows(offers(40, 30));
  const before = await item("o39");
  const exported = await exportFile();
  const returned = offers(40, 40).map((row) => (row.id === "o38" ? { ...row, category: kettle } : row));
  expect(await importRows(returned, { sort: false })).toMatchObject({ ownGuesses: 9, labelled: 1 });
  expect(await item("o39")).toMatchObject({ status: before.status, origin: "model" });
  expect(await item("o38")).toMatchObject({ status: "kept", category: kettle });
  await importRows(offers(40, 40), { source: "copy", sort: false });
  expect((await items()).at(-1).status).toBe("unsorted");

  const fresh = await openTestCollection({ sortOnArrival: false });
  expect(await fresh.importFile(exported, { read: { columns: { category: "predicted_category" } } })).toMatchObject({
    labelled: 30,
  });
  expect(await importFile(exported, { source: "shop", sort: false })).toMatchObject({ new: 0 });
});

test("a shop's category update leaves descriptions and other columns alone", async () => {
  const { importRows, item, exportFile } = await openTestCollection({ sortOnArrival: false });
  await importRows([{ id: "1", title: "Glow", description: "A lamp", price: "9.50" }]);
  await importRows([{ id: "1", title: "Glow", category: lamp }]);
  expect(await item("1")).toMatchObject({ description: "A lamp", category: lamp, edition: 0 });
  expect(readFileSync(await exportFile(), "utf8")).toContain("1,Glow,A lamp,9.50,Home > Lamps");
});

test("the title and the label of such an update replace the old ones in the export", async () => {
  const { importRows, exportFile } = await openTestCollection({ sortOnArrival: false });
  await importRows([{ id: "1", title: "Boil", price: "9.50", category: kettle }]);
  await importRows([{ id: "1", title: "Glow", category: lamp }]);
  expect(readFileSync(await exportFile(), "utf8")).toContain(`1,Glow,9.50,${lamp},${lamp}`);
});

test("photos are matched by path, then content, and only a changed one is encoded again", async () => {
  const opened = await openTestCollection();
  const folder = await photoFolder();
  await opened.importFile(folder);
  expect(await encodePictures(opened)).toBe(3);
  renameSync(join(folder, "1.png"), join(folder, "renamed.png"));
  expect(await opened.importFile(folder)).toMatchObject({ new: 0, missing: 0 });
  expect(await encodePictures(opened)).toBe(0);
  writeFileSync(join(folder, "2.png"), await wavePicture(40, 9));
  copyFileSync(join(folder, "0.png"), join(folder, "0 copy.png"));
  expect(await opened.importFile(folder)).toMatchObject({ new: 1, changed: 1, unchanged: 2 });
  expect(await encodePictures(opened)).toBe(2);
  expect((await opened.items()).map(({ id }) => id)).toEqual(["0.png", "renamed.png", "2.png", "0 copy.png"]);
});

test("when the photo folder is gone nothing is withdrawn, and relocating finds the pictures again", async () => {
  const { collection, importFile, items } = await openTestCollection();
  const folder = await photoFolder();
  await importFile(folder);
  renameSync(folder, `${folder}-moved`);
  await expect(importFile(folder, { replace: true })).rejects.toThrow(/photos/);
  await expect(relocateSource(collection, tempFolder())).rejects.toThrow(/none of the pictures/);
  expect(await relocateSource(collection, `${folder}-moved`)).toBe("photos");
  const sources = await readSources(collection);
  expect((await items()).map((row) => row.withdrawnAt ?? pictureOf(row, sources))).toEqual(
    [0, 1, 2].map((n) => join(`${folder}-moved`, `${n}.png`)),
  );
});
