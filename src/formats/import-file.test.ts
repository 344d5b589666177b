import { describe, expect, test } from "vitest";
import { looseCategory, Taxonomy } from "../catalog/taxonomy.ts";
import { result, sort, taxonomyOf } from "./catalogue.testing.ts";

const google = taxonomyOf(["212 = Apparel > Tops", "2169 = Home > Mugs"], { standard: "google" });
const shopify = taxonomyOf(["aa-1 = Apparel > Tops", "hg-1 = Home > Mugs"], { standard: "shopify" });
const inTurn =
  (...results) =>
  (_, index) =>
    results[index];
const tops =
  ({ categories }) =>
  () =>
    result(categories[0]);

describe("Shopify", () => {
  const content =
    "Handle,Title,Type,Option1 Value,Variant Price\ntee,=Tee &amp; top,Shirts,S,5\ntee,,,M,6\nmug,Mug,Cups,,7\n";
  const options = { for: "shopify", taxonomy: shopify };
  const results = inTurn(result(shopify.categories[0]), result(shopify.categories[1], "review"));

  test("gets a row a product with its exact title, no variant column, and nothing in review", async () => {
    const { text, notes } = await sort(content, results, options);
    expect(text).toBe("Handle,Title,Product Category\ntee,=Tee &amp; top,Apparel > Tops\n");
    expect(notes.join()).toContain("in review: 1");
    expect((await sort(content, results, { ...options, include: "review" })).text).toContain("mug,Mug,Home > Mugs");
  });

  test("says so when that leaves nothing", async () => {
    const { text, notes } = await sort(content, () => result("A", "review"), options);
    expect([text, notes]).toEqual([
      "Handle,Title,Product Category\n",
      [expect.stringMatching(/nothing to import.*--include review/)],
    ]);
  });

  test.each([
    [google, "Google Shopping / Google product category", "212"],
    [
      taxonomyOf(["gid://shopify/TaxonomyCategory/aa-1 = Ropa > Tops"], { standard: "shopify" }),
      "Product category",
      "aa-1",
    ],
    [taxonomyOf(["Tees"]), "Type", "Tees"],
  ])("gets each taxonomy in its own field, in the file's header style", async (taxonomy, field, cell) => {
    const { text } = await sort("Title,URL handle,Vendor\nTee,tee,Arda\n", tops(taxonomy), {
      for: "shopify",
      taxonomy,
    });
    expect(text).toBe(`URL handle,Title,${field}\ntee,Tee,${cell}\n`);
  });
});

describe("WooCommerce", () => {
  const content =
    'ID,Type,SKU,Name,Categories,Parent\n1,variable,tee,Tee,"Sale,  Men > Tees",\n2,variation,,Tee S,,tee\n,simple,mug,Mug,,\n,simple,,Pin,,\n';

  test("gets escaped commas, a kept cell as it was, and no row that would create a product", async () => {
    const { text, notes } = await sort(
      content,
      inTurn(result("Men > Tees", "kept"), result("Cups, Mugs"), result("Pins")),
      { for: "woocommerce" },
    );
    expect(text).toBe('ID,SKU,Categories\n1,tee,"Sale,  Men > Tees"\n,mug,"Cups\\, Mugs"\n');
    expect(notes.join()).toContain("no ID: 1");
  });

  test("never gets a standard taxonomy over its navigation", async () => {
    await expect(sort(content, tops(google), { for: "woocommerce", taxonomy: google })).rejects.toThrow("--to-column");
    const { text } = await sort(content, tops(google), { for: "woocommerce", taxonomy: google, toColumn: "Meta: gpc" });
    expect(text).toBe("ID,SKU,Meta: gpc\n1,tee,Apparel > Tops\n,mug,Apparel > Tops\n");
  });

  test("never gets another system's ids", async () => {
    await expect(sort("id,title\n1,Tee\n", () => result("A"), { for: "woocommerce" })).rejects.toThrow('"SKU"');
  });
});

describe("Magento", () => {
  const content =
    "sku,store_view_code,name,categories,configurable_variations\ns,,Tee S,,\ntee,,Tee,,sku=s\ntee,es,Camiseta,,\n";

  test("gets each SKU once, with paths from the root and escaped slashes", async () => {
    const { text } = await sort(content, () => result("Audio/Video > LPs"), { for: "magento" });
    expect(text).toBe("sku,categories\ntee,Default Category/Audio\\/Video/LPs\ns,Default Category/Audio\\/Video/LPs\n");
  });

  test("gets another separator, and a note, when names hold commas", async () => {
    const both = result("Cups, Mugs", "suggested", { otherCategories: [looseCategory("Sale")] });
    const { text, notes } = await sort(content, () => both, {
      for: "magento",
      taxonomy: taxonomyOf(["Cups, Mugs", "Sale"]),
    });
    expect(text).toContain('tee,"Default Category/Cups, Mugs|Default Category/Sale"');
    expect(notes.join()).toContain("Multiple value separator");
  });
});

describe("Merchant Center", () => {
  const content = "id\ttitle\titem_group_id\tgoogle_product_category\n0017\tTee S\tg\t212\n-a\tTee M\tg\t\n";
  const feed = "id\tgoogle_product_category\n0017\t212\n-a\t212\n";

  test("gets a supplemental feed with every variant", async () => {
    expect((await sort(content, tops(google), { for: "merchant", taxonomy: google, output: "feed.tsv" })).text).toBe(
      feed,
    );
  });

  test("keeps a deeper category that the taxonomy was cut above", async () => {
    const taxonomy = new Taxonomy({
      entries: [{ id: "166", names: ["Apparel"], aliases: ["212"] }],
      standard: "google",
    });
    const { text } = await sort(content, tops(taxonomy), { for: "merchant", taxonomy, output: "feed.tsv" });
    expect(text).toContain("0017\t212\n");
  });

  test("gets categories back in the field that they were learnt from", async () => {
    expect((await sort(content, () => result("212", "kept"), { for: "merchant", output: "feed.txt" })).text).toBe(feed);
    expect(
      (await sort(content, () => result("212"), { for: "merchant", output: "feed.txt", ignoreLabels: true })).text,
    ).toBe(feed);
  });
});

test.each([
  [{ for: "shopify", output: "out.xlsx" }, "imports .csv"],
  [{ for: "shopify", toColumn: "title" }, "--to-column cannot"],
  [{ for: "magento" }, '"sku"'],
  [{ for: "xmp" }, "folder of photos"],
  [{ toColumn: "Type" }, "goes with --for"],
])("%j is refused", async (options, message) => {
  await expect(sort("Handle,Title,Vendor\ntee,Tee,Arda\n", () => result("A"), options)).rejects.toThrow(message);
});
