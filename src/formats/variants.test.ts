import fc from "fast-check";
import { expect, test } from "vitest";
import { csv, read, result, sort } from "./catalogue.testing.ts";

const products = async (content, options) =>
  (await read(content, options)).items.map(({ id, title, rows, labels }) => [id, title, rows.length, labels]);

test("Shopify rows fold by handle, even apart and before the row with the title", async () => {
  const content = "Handle,Title,Type,Image Src\ntee,,,t.jpg\nmug,Mug,Cups,\ntee,Tee,Shirts,\nmug,,,m.jpg\n";
  expect(await products(content)).toEqual([
    ["tee", "Tee", 2, ["Shirts"]],
    ["mug", "Mug", 2, ["Cups"]],
  ]);
  expect((await read(content, { images: "/p" })).items.map(({ picture }) => picture)).toEqual(["/p/t.jpg", "/p/m.jpg"]);
});

test("WooCommerce variations name their parent by SKU or id", async () => {
  const content = `ID,Type,SKU,Name,Categories,Parent
3,variation,,Tee red,,id:1
1,variable,,Tee,"Sale, Clothing > Tees &amp; Tops",
2,variable,cap,Cap,Uncategorized,
4,"variation, virtual",cap-s,Cap small,,cap
5,simple,pin,Pin,"Cups\\, Mugs",cap
`;
  expect(await products(content)).toEqual([
    ["1", "Tee", 2, ["Clothing > Tees & Tops", "Sale"]],
    ["2", "Cap", 2, undefined],
    ["5", "Pin", 1, ["Cups, Mugs"]],
  ]);
});

test("Magento variants and store views fold into their product, and a shared variant does not join two", async () => {
  const content = `sku,store_view_code,name,categories,base_image,configurable_variations
s,,Tee S,,,
tee,,Tee,"Default Category/Sale,Default Category/Men/Audio\\/Video",/t/e/tee.jpg,"sku=s,size=S|sku=m,size=M"
top,,Top,Default Category,,"sku=m,size=M"
m,,Tee M,,,
tee,es,Camiseta,,,
`;
  expect(await products(content)).toEqual([
    ["tee", "Tee", 4, ["Default Category > Men > Audio/Video", "Default Category > Sale"]],
    ["top", "Top", 1, undefined],
  ]);
  expect((await read(content, { images: "/media" })).items[0].picture).toBe("/media/t/e/tee.jpg");
});

test("the variants of a product that is itself a variant are one item", async () => {
  const content = `sku,name,configurable_variations
set,Set,sku=tee
s,Tee S,
tee,Tee,"sku=s|sku=m"
m,Tee M,
`;
  expect(await products(content)).toEqual([
    ["set", "Set", 2, undefined],
    ["s", "Tee S", 2, undefined],
  ]);
});

test("Merchant offers fold by group, then by id, and share a label that only one has", async () => {
  const content =
    "id,title,item_group_id,google_product_category\n1,Tee S,g,\n2,Cap,,\n3,Tee M,g,212\n2,Cap,,\n,Pin,,\n,Pen,,\n";
  expect(await products(content)).toEqual([
    ["1", "Tee S", 2, ["212"]],
    ["2", "Cap", 2, undefined],
    ["row 6", "Pin", 1, undefined],
    ["row 7", "Pen", 1, undefined],
  ]);
});

test("a parent of 0 joins nothing, and a plain table with a repeated id keeps both rows", async () => {
  expect((await read("id,name,parent_id\n1,a,0\n2,b,0\n3,c,1\n")).items.map(({ rows }) => rows.length)).toEqual([2, 1]);
  expect((await read("id,title\n1,a\n1,b\n")).items).toHaveLength(2);
});

test("however rows are shuffled, quoted and spaced, each is written back in order with its product's result", async () => {
  const text = fc.stringMatching(/^[a ,"\n]{0,5}$/);
  const line = fc.record({
    handle: fc.nat(12),
    title: text,
    vendor: text,
    style: fc.constantFrom("quoted", "bare", "crlf", "gap"),
  });
  const property = fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 30 }), async (lines) => {
    const written = ({ handle, title, vendor, style }) =>
      ({
        quoted: csv([[title, `h${handle}`, vendor]]),
        bare: `12" x,h${handle}\n`,
        crlf: csv([[title, `h${handle}`, vendor]]).replace(/\n$/, "\r\n"),
        gap: `,,\n,h${handle},a"b\n`,
      })[style];
    // Enough rows for several chunks, as the first is read by another path.
    const filler = Array.from({ length: 12 }, (_, i) => `${"x".repeat(5000)},f${i},\n`);
    const content = ["Title,Handle,Vendor\n", ...lines.map(written), ...filler, ...lines.map(written)].join("");
    const { bytes } = await sort(content, ({ id }) => result(`${id} of its own`), { output: "out.jsonl" });
    const rows = bytes
      .toString()
      .trimEnd()
      .split("\n")
      .map((row) => JSON.parse(row));
    const handles = lines.map(({ handle }) => `h${handle}`);
    const all = [...handles, ...filler.map((_, i) => `f${i}`), ...handles];
    expect(rows.map((row) => [row.Handle, row.predicted_category])).toEqual(
      all.map((handle) => [handle, `${handle} of its own`]),
    );
    expect((await read(content)).items).toHaveLength(new Set(all).size);
  });
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? 40) });
});
