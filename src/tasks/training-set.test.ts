import { expect, test } from "vitest";
import { Taxonomy } from "../catalog/taxonomy.ts";
import { buildTrainingSet } from "./training-set.ts";

const labelled = (...labels) =>
  labels.map((label, at) => ({ id: `${at}`, title: "offer", labels: [label], row: at + 2 }));
const placeOf = ({ row }) => ({ file: "offers.csv", row });
const pathsOf = ({ taxonomy, examples }) => examples.map(({ categories }) => taxonomy.categories[categories[0]].path);

test("spellings that differ in case and spacing are one category, under the usual spelling", () => {
  const set = buildTrainingSet({
    labelled: labelled("home>lamps", "Home > Lamps", " Home  >  Lamps ", "Home > Lamps", "Toys"),
  });
  expect(pathsOf(set)).toEqual([...Array(4).fill("Home > Lamps"), "Toys"]);
  expect(set.taxonomy.categories).toHaveLength(2);
});

test("one leaf under two parents is two categories, and the bare leaf gets a message that names both", () => {
  const paths = ["Men > Shoes", "Women > Shoes"];
  expect(pathsOf(buildTrainingSet({ labelled: labelled(...paths) }))).toEqual(paths);
  expect(() => buildTrainingSet({ labelled: labelled(...paths, "Shoes"), placeOf })).toThrow(
    /^offers.csv, row 4: .*"Men > Shoes" or "Women > Shoes"/,
  );
});

test("a bare leaf that is unique means its category, and a parent can be a category too", () => {
  const set = buildTrainingSet({ labelled: labelled("Men > Shoes", "Shoes", "Men") });
  expect(pathsOf(set)).toEqual(["Men > Shoes", "Men > Shoes", "Men"]);
});

test("a label outside the taxonomy gets its row and the nearest name", () => {
  const taxonomy = new Taxonomy({ entries: [{ names: ["Computers", "Laptops"] }, { names: ["Computers", "Mice"] }] });
  expect(() => buildTrainingSet({ labelled: labelled("Laptop"), taxonomy, placeOf })).toThrow(
    'offers.csv, row 2: the category "Laptop" is not in the taxonomy. Did you mean "Computers > Laptops"?',
  );
});
