import { expect, test } from "vitest";
import { changeCategory, mergeCategory, splitCategory } from "../../collection/taxonomy/edit.ts";
import { testArchive } from "../archive.testing.ts";
import { recordView, suggestCategories } from "./interests.ts";
import { personalSearch, readHome } from "./personal-search.ts";
import { preferCategory, readPreferred, removeSavedSearch, saveSearch } from "./profile.ts";

async function customer() {
  const shop = await testArchive([
    { title: "red barn in winter", category: "Work > Farms > Barns" },
    { title: "red tractor", category: "Work > Farms" },
    { title: "barn dance in winter", category: "Work > Farms" },
    { title: "red mill in winter", category: "Work > Mills" },
    { title: "red street in winter", category: "Towns" },
  ]);
  const user = await shop.addUser();
  const find = async (request) => (await personalSearch(shop.archive, user, request)).hits.map(({ key }) => key);
  const prefer = async (path) => preferCategory(shop.archive, user, await shop.category(path));
  return { ...shop, user, find, prefer };
}

test("a category, my categories, a saved search and keywords must all hold", async () => {
  const { collection, user, find, prefer, category } = await customer();
  await prefer("Work > Farms");
  await prefer("Towns");
  const { key: savedKey } = await saveSearch(collection, user, { label: "Cold", query: "winter" });
  const categoryKey = await category("Work");
  expect(await find({ mine: true })).toEqual([5, 3, 2, 1]);
  expect(await find({ mine: true, categoryKey })).toEqual([3, 2, 1]);
  expect(await find({ mine: true, categoryKey, savedKey })).toEqual([3, 1]);
  expect(await find({ mine: true, categoryKey, savedKey, query: "red" })).toEqual([1]);
});

test("preferred categories lift results without hiding any, unless that is switched off", async () => {
  const { find, prefer } = await customer();
  await prefer("Work > Mills");
  expect(await find({ query: "red winter" })).toEqual([4, 5, 1]);
  expect(await find({ query: "red winter", lift: false })).toEqual([5, 4, 1]);
  expect(await find({})).toEqual([4, 5, 3, 2, 1]);
});

test("only the first two levels can be preferred", async () => {
  await expect((await customer()).prefer("Work > Farms > Barns")).rejects.toThrow("first two levels");
});

test("the home page has the latest of my categories and of each saved search", async () => {
  const { archive, collection, user, prefer, add } = await customer();
  await prefer("Towns");
  await saveSearch(collection, user, { label: "Barns", query: "barn" });
  await add([{ title: "town barn", category: "Towns" }]);
  expect(await readHome(archive, user)).toMatchObject({
    mine: { hits: [{ key: 6 }, { key: 5 }] },
    saved: [{ label: "Barns", total: 3, hits: [{ key: 6 }, { key: 3 }, { key: 1 }] }],
    latest: { total: 6 },
  });
});

test("what I open suggests its category, until I prefer it or lose interest", async () => {
  const { collection, user, prefer } = await customer();
  for (const key of [1, 2, 5, 5, 5]) await recordView(collection, user, key);
  expect(await suggestCategories(collection, user)).toEqual([]);
  await recordView(collection, user, 3);
  expect(await suggestCategories(collection, user)).toMatchObject([{ path: "Work > Farms" }]);
  expect(await suggestCategories(collection, user, Date.now() + 60 * 24 * 3600 * 1000)).toEqual([]);
  await prefer("Work");
  expect(await suggestCategories(collection, user)).toEqual([]);
});

test("C2: a profile follows a category that is renamed, merged or split, and so does search", async () => {
  const { collection, user, prefer, category, find } = await customer();
  const preferred = async () => (await readPreferred(collection, user)).map(({ path }) => path);
  await prefer("Towns");
  await changeCategory(collection, await category("Towns"), { name: "Cities" });
  expect(await preferred()).toEqual(["Cities"]);
  await mergeCategory(collection, await category("Cities"), await category("Work > Mills"));
  expect(await preferred()).toEqual(["Work > Mills"]);
  expect(await find({ mine: true })).toEqual([5, 4]);
  await splitCategory(collection, await category("Work > Mills"), ["Sawmills", "Windmills"]);
  expect(await preferred()).toEqual(["Work > Sawmills", "Work > Windmills"]);
});

test("another customer's saved search cannot be run, changed or removed", async () => {
  const { collection, user, find, addUser } = await customer();
  const { key } = await saveSearch(collection, await addUser(), { label: "Theirs", query: "mill" });
  await expect(find({ savedKey: key })).rejects.toThrow("no such saved search");
  await expect(saveSearch(collection, user, { label: "Mine", query: "x" }, key)).rejects.toThrow(
    "no such saved search",
  );
  await expect(removeSavedSearch(collection, user, key)).rejects.toThrow("no such saved search");
});
