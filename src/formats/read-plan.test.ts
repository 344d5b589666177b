import { describe, expect, test } from "vitest";
import { itemText } from "../catalog/item.ts";
import { csv, read, taxonomyOf } from "./catalogue.testing.ts";

const taxonomy = taxonomyOf(
  ["1 = Furniture", "2 = Safety > Goggles", "3 = Men > Shoes", "4 = Women > Shoes", "5 = Home > Lamps"],
  { standard: "google" },
);
const withCategories = (...cells) => csv([["title", "category"], ...cells.map((cell) => ["thing", cell])]);
const labelsOf = async (content, options) => (await read(content, options)).items.map(({ labels }) => labels);

test.each([
  ["Kitchen &gt; Cups &amp; Mugs", ["Kitchen > Cups & Mugs"]],
  ["Kitchen › Mugs", ["Kitchen > Mugs"]],
  ["['Kitchen', 'Sale']", ["Kitchen", "Sale"]],
  ['{"id": 3, "name": "Kitchen"}', ["Kitchen"]],
  ['[{"name": "Kitchen"}, {"name": "Sale"}]', ["Kitchen", "Sale"]],
  ["[Sale]", ["[Sale]"]],
  ["Uncategorized", undefined],
  ["?", undefined],
])("the category cell %s holds the labels %j", async (cell, labels) => {
  expect(await labelsOf(withCategories(cell))).toEqual([labels]);
});

describe("columns", () => {
  test("an archive's columns become facts, with the place joined", async () => {
    const { items } = await read("caption,Fotógrafo,date,city,state,country\nA barn,Ana Ruiz,1941-10,Ames,Iowa,\n");
    expect(items[0]).toMatchObject({
      id: "row 2",
      title: "A barn",
      facts: { creator: "Ana Ruiz", date: "1941-10", place: "Ames, Iowa" },
    });
  });

  test("two equally good titles are listed with the option that settles it", async () => {
    const content = "title,product name\na,b\n";
    await expect(read(content)).rejects.toThrow('"title" or "product name". Choose one with --title-column');
    expect((await read(content, { columns: { title: "Product Name" } })).items[0].title).toBe("b");
  });

  test("unknown or missing names are answered with the file's columns", async () => {
    await expect(read("foo,bar\n1,2\n")).rejects.toThrow(
      'The columns are "foo", "bar". Choose one with --title-column',
    );
    await expect(read("title\na\n", { columns: { image: "pic" } })).rejects.toThrow(
      'no column "pic", which --image-column',
    );
  });

  test("constructor and __proto__ are ordinary column names", async () => {
    const { items } = await read("constructor,__proto__\nlamp,toString\n", {
      columns: { title: "constructor", category: "__proto__" },
    });
    expect(items[0]).toMatchObject({ title: "lamp", labels: ["toString"] });
  });

  test.each([
    ["a, b.jpg", "/pictures/a, b.jpg"],
    ["a.jpg, b.jpg", "/pictures/a.jpg"],
    ["x\\a.jpg", "/pictures/x/a.jpg"],
    ["../a.jpg", "/a.jpg"],
    ['["https://s.example/1","https://s.example/2"]', "https://s.example/1"],
    ["//s.example/a.jpg", "https://s.example/a.jpg"],
  ])("the picture of %s is %s", async (cell, picture) => {
    expect((await read(csv([["image"], [cell]]), { images: "/pictures" })).items[0].picture).toBe(picture);
  });
});

describe("with a taxonomy, a category column", () => {
  test.each([
    ["full paths", ["Home > Lamps", "men>shoes"]],
    ["ids", ["5", "3"]],
    ["paths and a typo", ["Home > Lamps", "Home > Lmaps"]],
    ["a path among leaf names", ["Home > Lamps", "Goggles", "Lamps", "Shoes"]],
  ])("of %s holds labels", async (_, cells) => {
    expect(await labelsOf(withCategories(...cells), { taxonomy })).toEqual(cells.map((cell) => [cell]));
  });

  test.each([[["Goggles"]], [["Furniture", "Goggles", "Lamps"]], [["Ski > Goggles", "Ski > Poles", "Home > Lamps"]]])(
    "of the shop's own names %j is text, and the notes say so",
    async (cells) => {
      const { items, columns, notes } = await read(withCategories(...cells), { taxonomy });
      expect(items.map(({ labels }) => labels)).toEqual(cells.map(() => undefined));
      expect(itemText(items[0])).toBe(`thing. ${cells[0]}`);
      expect(columns.category).toBeUndefined();
      expect(notes.join()).toContain('--category-column "category"');
    },
  );

  test("holds labels when it is named, or is the taxonomy's own field", async () => {
    expect(await labelsOf(withCategories("Goggles"), { taxonomy, columns: { category: "category" } })).toEqual([
      ["Goggles"],
    ]);
    const { items } = await read("title,category,google_product_category\nmask,Ski,Goggles\n", { taxonomy });
    expect(items[0]).toMatchObject({ labels: ["Goggles"], facts: { merchantCategory: "Ski" } });
  });

  test("is judged by its filled cells, however far down they start", async () => {
    const labels = await labelsOf(withCategories(...Array(20_000).fill(""), "Home > Lamps"), { taxonomy });
    expect(labels.at(-1)).toEqual(["Home > Lamps"]);
  });
});

test.each([[undefined], [taxonomy]])("ignored labels are not read as text either", async (given) => {
  const { items } = await read(withCategories("Home > Lamps"), { taxonomy: given, ignoreLabels: true });
  expect([items[0].labels, itemText(items[0]), items[0].rows]).toEqual([
    undefined,
    "thing",
    [["thing", "Home > Lamps"]],
  ]);
});

test("of several paths the deepest is primary, and all survive", async () => {
  expect(
    await labelsOf(
      withCategories("Sale | Home > Lamps > Desk", "A > B; C > D > E", "Food > Rice, pasta > Rice", "Fairs; Rides"),
    ),
  ).toEqual([["Home > Lamps > Desk", "Sale"], ["C > D > E", "A > B"], ["Food > Rice, pasta > Rice"], ["Fairs; Rides"]]);
  expect(await labelsOf(withCategories("1, 5"), { taxonomy })).toEqual([["5", "1"]]);
});

test("in a file that a person checked, only correct_category holds labels", async () => {
  const { items } = await read(
    "title,category,predicted_category,confidence,correct_category\na,Old,A > B,0.9,C > D\nb,Old,A > B,0.9,\n",
  );
  expect(items.map((item) => [itemText(item), item.labels])).toEqual([
    ["a", ["C > D"]],
    ["b", undefined],
  ]);
});

test("a short answer in correct_category is not learnt as a category", async () => {
  const sheet = (...answers) =>
    csv([["title", "predicted_category", "correct_category"], ...answers.map((answer) => ["a", "A > B", answer])]);
  expect(await labelsOf(sheet("OK", "no", "?", "C > D (0.31)"))).toEqual([["A > B"], undefined, undefined, ["C > D"]]);
  await expect(read(sheet("ok", "x"))).rejects.toThrow('row 3: "x" in correct_category');
});

test("a column name that serves several files may be missing from one", async () => {
  const { columns } = await read("title,category\na,B\n", {
    columns: { title: "nom", category: "dept" },
    sharedColumns: true,
  });
  expect(columns).toEqual({ title: "title", category: "category" });
});

test("a product type is a label only for a model that knows it", async () => {
  const learnt = taxonomyOf(["Clothes > Shirts", "Cups"], { inferred: true });
  const first = async (type) => (await read(`Handle,Title,Type\na,Thing,${type}\n`, { taxonomy: learnt })).items[0];
  expect(await first("Cups")).toMatchObject({ labels: ["Cups"] });
  expect(await first("Tees")).toMatchObject({ labels: undefined, facts: { merchantCategory: "Tees" } });
});
