import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { exportCollection, restore } from "../../worker/tasks.ts";
import { CATEGORIES, offers, openTestCollection, testStore } from "../collection.testing.ts";
import { writeBackup } from "./backup.ts";
import { heldTables } from "./format.ts";

async function backedUp() {
  const opened = await openTestCollection();
  await opened.importRows(offers(1200, 30));
  await opened.label("o40", CATEGORIES.lamp);
  const file = join(tempFolder(), "backup");
  await writeBackup(opened.collection, file, opened.runtime);
  return { ...opened, file };
}

test("a restored backup exports the same bytes, and has its model", async () => {
  const { file, exportFile, db, collection } = await backedUp();
  const store = await testStore();
  expect(await restore(file, store)).toEqual({ items: 1200, files: 1 });
  const output = join(tempFolder(), "restored.csv");
  await exportCollection({ ...store, output });
  expect(readFileSync(output, "utf8")).toBe(readFileSync(await exportFile(), "utf8"));
  const model = await db.selectFrom("models").select("file").executeTakeFirst();
  expect(readFileSync(join(store.data, model.file)).equals(readFileSync(collection.path(model.file)))).toBe(true);
});

test("a restore never overwrites a collection, and a cut backup restores nothing", async () => {
  const { file, store } = await backedUp();
  await expect(restore(file, store)).rejects.toThrow(/never overwrites/);
  const empty = await testStore();
  writeFileSync(`${file}.cut`, readFileSync(file).subarray(0, -20));
  await expect(restore(`${file}.cut`, empty)).rejects.toThrow(/not a whole Shelfmark backup/);
  expect((await restore(file, empty)).items).toBe(1200);
});

test("a backup holds every table but the throttles and the search index", async () => {
  const { collection, db } = await openTestCollection();
  const left = (await db.introspection.getTables()).filter(
    ({ name, schema }) => !heldTables(collection).includes(name) && !schema?.includes("bull"),
  );
  expect(left.map(({ name }) => name).filter((name) => !/^search/i.test(name))).toEqual(["throttles"]);
});
