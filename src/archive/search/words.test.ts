import fc from "fast-check";
import { expect, test } from "vitest";
import { testArchive } from "../archive.testing.ts";

test.each([
  ["Spanish", "Un camión con la cosecha en el campo", "Los niños y el perro"],
  ["English", "camión", "The dog at the door of the barn"],
])("Q1: accents, case and plurals make no difference among %s items", async (_, wanted, other) => {
  const { titles } = await testArchive([wanted, other]);
  for (const query of ["camion", "CAMIÓN", "camiones", "camio\u0301n"]) expect(await titles(query)).toEqual([wanted]);
});

test("a word finds its other forms, and the form that was typed comes first", async () => {
  const { titles, keys } = await testArchive([
    "the horses",
    "the horse",
    "running children",
    "luces de la ciudad y el mar",
    "informaciones",
  ]);
  expect(await titles("horses")).toEqual(["the horses", "the horse"]);
  expect(await titles("horse")).toEqual(["the horse", "the horses"]);
  expect(await keys("child runs")).toEqual([3]);
  expect(await keys("luz")).toEqual([4]);
  expect(await keys("información")).toEqual([5]);
});

test("English words are not stemmed as Spanish ones", async () => {
  const { titles } = await testArchive(["a glass of wine", "the win of the year", "a plane", "the plan"]);
  expect(await titles("wine")).toEqual(["a glass of wine"]);
  expect(await titles("plan")).toEqual(["the plan"]);
});

test("Q2: part of a code finds it, and a near miss does not, even by meaning", async () => {
  const { keys, embed } = await testArchive(["Epson WF-M5799DWF printer", "Epson ink", "iPhone 12 case", "Rice 500g"]);
  await embed();
  for (const query of ["m5799", "WF-M5799DWF", "5799", "wf m5799", "M5799DWF"]) expect(await keys(query)).toEqual([1]);
  for (const query of ["m5798", "epson printer m5798", "579"]) expect(await keys(query)).toEqual([]);
  expect(await keys("iphone12")).toEqual([3]);
  expect(await keys("rice 500 g")).toEqual([4]);
});

test("Q3: a word that nothing has finds nothing, with or without meaning", async () => {
  const { search, embed } = await testArchive(["a dog in the park", "a truck on a bridge", "wheat harvest"]);
  expect(await search("submarine")).toMatchObject({ total: 0, hits: [], next: null });
  await embed();
  expect(await search("submarine")).toMatchObject({ total: 0, hits: [] });
  expect(await search("the submarine")).toMatchObject({ total: 0, hits: [] });
});

test("Q4: what a database would read as syntax is text", async () => {
  const { keys } = await testArchive(["a cat and a dog", "near the river", "100% wool", "constructor __proto__"]);
  for (const query of ['"', "%", "-", "*", "\0", "'; --", '""']) expect(await keys(query)).toEqual([]);
  expect(await keys("a AND")).toEqual([1]);
  expect(await keys("NEAR(")).toEqual([2]);
  expect(await keys("100%")).toEqual([3]);
  expect(await keys("constructor:__proto__")).toEqual([4]);
});

test("any text can be indexed, and searched for without an error", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom('"', "-", " ", "id:", "by:", "\\", "&", "(", ":*", "_"),
  );
  const texts = fc.sample(
    fc.array(piece).map((pieces) => pieces.join("").slice(0, 40).toWellFormed()),
    { numRuns: 150, seed: 1 },
  );
  const { keys } = await testArchive(texts.map((text) => `marker ${text.replaceAll("\0", "")}`));
  for (const text of texts) expect(await keys(text)).toBeInstanceOf(Array);
  expect(await keys("marker", { limit: 200 })).toHaveLength(150);
});

test("a phrase keeps its order and form, and an exclusion removes every form", async () => {
  const { keys } = await testArchive([
    "red barn in snow",
    "barn red",
    "red barns",
    { title: "red", description: "barn" },
  ]);
  expect(await keys('"red barn"')).toEqual([1]);
  expect(await keys("red -barn")).toEqual([]);
  expect(await keys("red barn -snow")).toEqual([2, 3, 4]);
  expect(await keys('-"red barn"')).toEqual([2, 3, 4]);
});

test("a typo is corrected only when nothing has the word, and the result says so", async () => {
  const { search, keys } = await testArchive(["an elephant", "a horse", "a house", "wheat fields"]);
  expect(await search("elephnat")).toMatchObject({ total: 1, corrections: [{ typed: "elephnat", used: "elephant" }] });
  expect(await keys("whaet feilds")).toEqual([4]);
  expect(await keys("horse")).toEqual([2]);
  expect(await keys('"elephnat"')).toEqual([]);
});

test("every word counts, but when no item has them all the closest are marked as related", async () => {
  const { search, keys } = await testArchive(["boy with kite on beach", "boy on horse", "girl on beach"]);
  expect(await keys("the boy at a beach")).toEqual([1]);
  expect((await search("boy flying kite beach")).hits).toMatchObject([{ key: 1, related: true }]);
});

test("a title counts more than a description, and a small word breaks a tie", async () => {
  const { titles } = await testArchive([
    "lamp",
    { title: "shade", description: "for a lamp" },
    "vitamin A",
    "vitamin C",
  ]);
  expect(await titles("lamp")).toEqual(["lamp", "shade"]);
  expect(await titles("vitamin a")).toEqual(["vitamin A", "vitamin C"]);
});

test("other scripts are found, also those written without spaces", async () => {
  const { keys } = await testArchive([
    "洗衣机 8公斤",
    "衣服 洗 机",
    "Стиральная машина",
    "غسالة ملابس",
    "デジタルカメラ",
  ]);
  expect(await keys("洗衣机")).toEqual([1]);
  expect(await keys("МАШИНА")).toEqual([3]);
  expect(await keys("غسالة")).toEqual([4]);
  expect(await keys("カメラ")).toEqual([5]);
});

test("a reference finds its item", async () => {
  const { keys } = await testArchive([{ title: "barn", id: "fsa2000-017" }, { title: "cow", id: "fsa20001" }, "silo"]);
  expect(await keys("id:fsa2000-017")).toEqual([1]);
  expect(await keys("fsa20001")).toEqual([2]);
  expect(await keys("3")).toEqual([]);
});

test("highlights mark the words as they are written", async () => {
  const { search } = await testArchive([
    "Dos CAMIONES y un camión",
    { title: "Printer", description: `${"word ".repeat(30)}model M5799DWF` },
  ]);
  expect((await search("camion")).hits[0].highlights).toEqual([
    [4, 12],
    [18, 24],
  ]);
  const { text, highlights } = (await search("m5799")).hits[0].excerpt;
  expect(text.slice(...highlights[0])).toBe("M5799DWF");
});
