import { expect, test } from "vitest";
import { stripes, testArchive } from "../archive.testing.ts";
import { readItemPage } from "../item-page.ts";
import { readPreview } from "../previews.ts";
import { preferCategory } from "../profile/profile.ts";
import { countPublished, setPublished } from "../publishing.ts";
import { topCategories } from "./categories.ts";
import { searchByPicture, similarItems } from "./similar.ts";
import { suggest } from "./suggest.ts";
import { withView } from "./view.ts";

const PUBLIC = { title: "dog at the market", category: "Towns", facts: { creator: "Ada Field", date: "1941" } };
const SECRET = {
  title: "embargoed dog merger",
  category: "Embassies > Raids",
  facts: { creator: "Emma Undercover", date: "1999", place: "Emden" },
};

async function answers({ archive, search }) {
  const searches = ["", "dog", "puppy", "embargoed", "embargod", "merger dog", "-merger", "author:emma", "id:2"];
  return {
    searches: await Promise.all(searches.map((query) => search(query, { facets: true }))),
    inCategory: await search("", { categoryKey: 2, facets: true }),
    suggestions: await Promise.all(["em", "dog me", "und", "rai"].map((typed) => suggest(archive, "customer", typed))),
    categories: await withView(archive.index, "customer", topCategories),
    similar: await similarItems(archive, "customer", 1, 10),
    byPicture: await searchByPicture(archive, "customer", await stripes(0).toBuffer(), 10),
  };
}

test.each(["never published", "unpublished", "withdrawn"])(
  "an item that is %s leaves no trace for customers",
  async (how) => {
    const picture = await stripes(0).toBuffer();
    const without = await testArchive([{ ...PUBLIC, picture }]);
    const shop = await testArchive([
      { ...PUBLIC, picture },
      { ...SECRET, picture, published: how !== "never published" },
    ]);
    for (const { embed } of [without, shop]) for (const signal of ["meaning", "picture"]) await embed(signal);
    if (how === "unpublished") await setPublished(shop.archive, { keys: [2] }, false);
    if (how === "withdrawn") await shop.change(2, { withdrawnAt: 1 });

    expect(await answers(shop)).toEqual(await answers(without));
    for (const key of [2, 99]) {
      await expect(readItemPage(shop.archive, key)).rejects.toThrow("There is no such item.");
      await expect(readPreview(shop.archive, key, "small")).rejects.toThrow("There is no such item.");
      await expect(similarItems(shop.archive, "customer", key, 5)).rejects.toThrow("There is no such item.");
      await expect(preferCategory(shop.archive, 1, key)).rejects.toThrow("There is no such category.");
    }
    expect(await shop.keys("merger", { audience: "operator" })).toEqual(how === "withdrawn" ? [] : [2]);
  },
);

test("publishing by status leaves the other statuses hidden", async () => {
  const items = ["kept", "accepted", "suggested", "review"].map((status) => ({
    title: status,
    status,
    published: false,
  }));
  const { archive, keys } = await testArchive(items);
  expect(await keys("")).toEqual([]);
  expect(await setPublished(archive, { statuses: ["kept", "accepted"] }, true)).toBe(2);
  expect(await setPublished(archive, { statuses: ["kept"] }, true)).toBe(0);
  expect(await keys("")).toEqual([1, 2]);
  expect(await countPublished(archive)).toContainEqual({ status: "review", published: 0, unpublished: 1 });
});

test("suggestions complete the last word as items spell it, and only where the whole query finds something", async () => {
  const { archive } = await testArchive([
    { title: "un camión rojo", category: "Campo > Caminos", facts: { creator: "Eva Camacho" } },
    "el camión y la cama",
    "la cámara azul",
  ]);
  expect(await suggest(archive, "customer", "cam")).toMatchObject({
    queries: ["camión", "cama", "camacho", "cámara"],
    categories: [{ path: "Campo" }, { path: "Campo > Caminos" }],
    creators: ["Eva Camacho"],
  });
  expect((await suggest(archive, "customer", "azul cam")).queries).toEqual(["azul cámara"]);
});
