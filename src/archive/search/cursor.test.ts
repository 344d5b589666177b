import { expect, test } from "vitest";
import { testArchive } from "../archive.testing.ts";
import { setPublished } from "../publishing.ts";

const titles = (count) =>
  Array.from({ length: count }, (_, at) => `red barn ${"old ".repeat(at % 5)}${["", "barns", "red roof"][at % 3]}`);

test.each([
  ["by words", { query: "red barn" }, false],
  ["by meaning", { query: "red barn" }, true],
  ["with no query", {}, false],
  ["by date", { sort: "oldest" }, false],
  ["as the operator", { query: "barn", audience: "operator" }, true],
])("Q5: paging %s while items are added gives each item once", async (_, request, meaning) => {
  const { search, add, embed } = await testArchive(titles(50));
  if (meaning) await embed();
  const expected = (await search("", { ...request, limit: 100 })).hits.map(({ key }) => key);
  const seen = [];
  let cursor = "";
  do {
    const page = await search("", { ...request, limit: 7, cursor });
    seen.push(...page.hits.map(({ key }) => key));
    cursor = page.next;
    await add(["red barn", "barn", "barn barn", "a red car"]);
    if (meaning) await embed();
  } while (cursor);
  expect(expected).toHaveLength(50);
  expect(seen).toEqual(expected);
});

test("Q5: paging skips nothing when seen items are unpublished, older ones published, or vectors arrive", async () => {
  const { search, archive, embed } = await testArchive([{ title: "red barn", published: false }, ...titles(20)]);
  const expected = (await search("red barn")).hits.map(({ key }) => key);
  const first = await search("red barn", { limit: 10 });
  await setPublished(archive, { keys: expected.slice(0, 3) }, false);
  await setPublished(archive, { keys: [1] }, true);
  await embed();
  const second = await search("red barn", { limit: 10, cursor: first.next });
  expect([...first.hits, ...second.hits].map(({ key }) => key)).toEqual(expected);
  expect(second.next).toBeNull();
});

test("a cursor that no search gave is refused", async () => {
  const { search } = await testArchive(["barn"]);
  await expect(search("barn", { cursor: "nonsense" })).rejects.toThrow("not one that a search gave");
});
