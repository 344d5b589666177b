import { expect, test } from "vitest";
import { searchCategories } from "./category-search.ts";

const categories = [
  { path: "Home > Lamps > Lamp Shades" },
  { path: "Home > Lamps > Bulbs" },
  { path: "Tools > Clamps" },
  { path: "Home > Lamps" },
  { path: "Men > Shoes", synonyms: ["sneakers"] },
  { path: "Women > Shoes" },
  { path: "Vehículos > Camión" },
  { path: "家电 > 洗衣机" },
  { path: "Toys > constructor" },
];
const found = (query) => searchCategories(categories, query).map(({ path }) => path);

test("a category's own name ranks above its parent's name, and both above the middle of a word", () => {
  expect(found("lamp")).toEqual([
    "Home > Lamps",
    "Home > Lamps > Lamp Shades",
    "Home > Lamps > Bulbs",
    "Tools > Clamps",
  ]);
});

test.each([
  ["shoes women", "Women > Shoes"],
  ["men > shoes", "Men > Shoes"],
  ["CAMION", "Vehículos > Camión"],
  ["sneak", "Men > Shoes"],
  ["bulps", "Home > Lamps > Bulbs"],
  ["衣机", "家电 > 洗衣机"],
  ["constructor", "Toys > constructor"],
])("%s finds %s first", (query, path) => {
  expect(found(query)[0]).toBe(path);
});

test("a word like none in the taxonomy finds nothing, and no word finds everything", () => {
  expect(found("submarine")).toEqual([]);
  expect(found("  ")).toHaveLength(categories.length);
});
