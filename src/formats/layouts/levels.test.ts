import { expect, test } from "vitest";
import { read, taxonomyOf } from "../catalogue.testing.ts";

const first = async (content, options) => (await read(content, options)).items[0];
const LAMP = "title,category,subcategory\nLamp,Home,Lamps\n";

test.each([
  ["category,subcategory", "Home,Lamps", "Home > Lamps"],
  ["Sub-Sub-Category,Sub Category,Category", "Desk,Lamps,Home", "Home > Lamps > Desk"],
  ["main_category,sub_category", "Home,Lamps", "Home > Lamps"],
  ["Categoría,Subcategoría", "Hogar,Lámparas", "Hogar > Lámparas"],
  ["Level 1,Level 2,Level 3", "Home,Lamps,", "Home > Lamps"],
  ["category_l1,category_l2", "Home,#N/A", "Home"],
  ["category 1,category 2", "Perfume,Perfume", "Perfume > Perfume"],
  ["category lvl0,category lvl1", "Home,Home > Lamps", "Home > Lamps"],
  ["category,subcategory", "Home > Lamps,Lamps", "Home > Lamps"],
  ["category,level 1,level 2", "Home,9.50,8.00", "Home"],
  ["main category,categories", "Lamps,Lamps", "Lamps"],
])("the columns %s with the cells %s are the label %s", async (header, cells, label) => {
  expect((await first(`title,${header}\nLamp,${cells}\n`)).labels).toEqual([label]);
});

test("a taxonomy of one level takes that column, and the other is not read as text", async () => {
  for (const name of ["Home", "Lamps"]) {
    const { labels, facts } = await first(LAMP, { taxonomy: taxonomyOf([name, "Toys"]) });
    expect([labels, facts?.merchantCategory]).toEqual([[name], undefined]);
  }
});

test("a path that the taxonomy lacks is text, whole", async () => {
  const { labels, facts } = await first(LAMP, { taxonomy: taxonomyOf(["Lighting > Desk", "Toys"]) });
  expect([labels, facts.merchantCategory]).toEqual([undefined, "Home > Lamps"]);
});

test("--category-column takes that column alone", async () => {
  const { labels, facts } = await first(LAMP, { columns: { category: "category" }, taxonomy: taxonomyOf(["A", "B"]) });
  expect([labels, facts?.merchantCategory]).toEqual([["Home"], undefined]);
});
