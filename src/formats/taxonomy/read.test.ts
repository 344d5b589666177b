import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { readTaxonomy, type TaxonomyOptions } from "./read.ts";
import { SAMPLES, turtle } from "./samples.testing.ts";

function read(content: string | Uint8Array, options?: TaxonomyOptions) {
  return readTaxonomy({ name: "taxonomy", bytes: Buffer.from(content) }, options);
}

async function paths(content: string | Uint8Array, options?: TaxonomyOptions) {
  return (await read(content, options)).categories.map(({ path }) => path);
}

describe.each(SAMPLES)("$name", ({ text, ids, standard, definition }) => {
  const all = ["Home", "Home > Cups, Mugs", "Home > Lamps", "Music", "Music > Audio/Video"];

  test("gives its categories with the publisher's ids", async () => {
    const { categories, data } = await read(text);
    expect(categories.map(({ path }) => path)).toEqual(all);
    expect(categories.map(({ id }) => id)).toEqual(ids ?? all.map(() => undefined));
    expect([data.standard, categories[2].definition]).toEqual([standard, definition]);
  });

  test("reads the same with a byte-order mark, CRLF, UTF-16 and gzip", async () => {
    const saved = `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n\r\n`;
    for (const bytes of [saved, Buffer.from(saved, "utf16le"), gzipSync(text)]) expect(await paths(bytes)).toEqual(all);
  });

  test("cut to one level, a deeper label names its ancestor", async () => {
    const taxonomy = await read(text, { depth: 1 });
    expect(taxonomy.categories.map(({ path }) => path)).toEqual(["Home", "Music"]);
    for (const label of ["home>lamps", "Lamps", ids?.[2] ?? "Home"]) expect(taxonomy.resolve(label).path).toBe("Home");
  });

  test("a branch keeps its full paths", async () => {
    expect(await paths(text, { branch: ids?.[3] ?? "music" })).toEqual(all.slice(3));
  });
});

describe("a list of paths", () => {
  test.each([
    ["A > B\nA > C", ["A > B", "A > C"]],
    ["# our tree\n#1 Dad Mugs\n\nconstructor\n__proto__", ["#1 Dad Mugs", "constructor", "__proto__"]],
    ['category\n"Cups, Mugs"\n"12"" Records"', ["Cups, Mugs", '12" Records']],
    ["0 - 3 months > Socks\n3 - 6 months > Socks", ["0 - 3 months > Socks", "3 - 6 months > Socks"]],
    ["Label, Tape\nPens", ["Label, Tape", "Pens"]],
    ["A > B,,\nA > C,,", ["A > B", "A > C"]],
  ])("%j has exactly the listed categories", async (text, expected) => expect(await paths(text)).toEqual(expected));

  test("an ancestor that is not listed can be a branch, or be cut to", async () => {
    const text = "A > B > C\nA > B > D\nA > E > F\nG > H";
    expect(await paths(text, { branch: "B" })).toEqual(["A > B > C", "A > B > D"]);
    expect(await paths(text, { branch: ["A"], depth: 2 })).toEqual(["A > B", "A > E"]);
  });
});

test.each([
  ["Men\n  Shoes\n    Boots\n  Hats\nWomen\n  Shoes\n"],
  ["Men\r\n\tShoes\r\n\t\tBoots\r\n\tHats\r\n\r\nWomen\r\n\tShoes"],
  ["- Men\n  - Shoes\n    - Boots\n  - Hats\n- Women\n  - Shoes"],
  ["Men\nMen › Shoes\nMen › Shoes › Boots\nMen › Hats\nWomen\nWomen › Shoes"],
  ["Men\nMen -> Shoes\nMen -> Shoes -> Boots\nMen -> Hats\nWomen\nWomen -> Shoes"],
])("the levels of %j are read", async (text) => {
  const expected = ["Men", "Men > Shoes", "Men > Shoes > Boots", "Men > Hats", "Women", "Women > Shoes"];
  expect(await paths(text)).toEqual(expected);
});

test("a code page applies to the user's own list, and not to a standard's", async () => {
  const options = { encoding: "windows-1252" };
  expect(await paths(Buffer.from("Baño\nJardín", "latin1"), options)).toEqual(["Baño", "Jardín"]);
  expect(await paths("# Google_Product_Taxonomy_Version: 1\n1 - Baño", options)).toEqual(["Baño"]);
  expect(await paths(turtle(':a a skos:Concept; skos:prefLabel "Baño" .'), options)).toEqual(["Baño"]);
});

test("stray spaces before names make no levels", async () => {
  expect(await paths("Lamps\n Mugs\n Rugs\n  Sofas\nVases")).toEqual(["Lamps", "Mugs", "Rugs", "Sofas", "Vases"]);
});

describe("a table", () => {
  test("two categories with one path stay two, each with its own descendants", async () => {
    const taxonomy = await read("id,path\n1,Oil\n11,Oil > Olive\n2,Oil\n21,Oil > Engine", { depth: 1 });
    expect(["11", "21"].map((id) => taxonomy.resolve(id).id)).toEqual(["1", "2"]);
    expect(() => taxonomy.resolve("Oil")).toThrow("(id 2)");
  });

  test("synonyms are split", async () => {
    const { categories } = await read('path,synonyms\nSofas,"couch, settee"\nCups,"mug, large|beaker"');
    expect(categories.flatMap(({ synonyms }) => synonyms)).toEqual(["couch", "settee", "mug, large", "beaker"]);
  });

  test("Annif's URIs are the ids", async () => {
    const { categories } = await read("<http://example.org/a>\tcoins\t73\n<http://example.org/b>\trunes, old\n");
    expect(categories).toMatchObject([
      { id: "http://example.org/a", path: "coins", aliases: ["73"] },
      { id: "http://example.org/b", path: "runes, old" },
    ]);
  });
});

describe("SKOS", () => {
  const languages = turtle(`
    :a a skos:Concept; skos:prefLabel "football"@en-GB, "soccer"@en-US, "fútbol"@es; skos:altLabel "balompié"@es;
      skos:definition "Eleven a side"@en-GB .
    :b a skos:Concept; skos:prefLabel "curling"@en-GB .`);

  test("a language matches regional tags, and what it lacks is in English", async () => {
    expect((await read(languages, { language: async () => "es-MX" })).categories).toMatchObject([
      { path: "fútbol", synonyms: ["balompié"], definition: "Eleven a side" },
      { path: "curling" },
    ]);
    expect(await paths(languages, { language: "en-us" })).toEqual(["soccer", "curling"]);
    expect((await read(languages, { language: "ja" })).categories[0]).toMatchObject({ synonyms: ["soccer"] });
  });

  test("the items' language is not asked for when there is no choice", async () => {
    const language = vi.fn();
    await read(turtle(':a a skos:Concept; skos:prefLabel "colour"@en-GB, "color"@en-US .'), { language });
    expect(language).not.toHaveBeenCalled();
  });

  test("several parents give one category, a cycle is opened, and a retired concept's children move up", async () => {
    const taxonomy = await read(
      turtle(`
        :top a skos:Concept; skos:prefLabel "top"; skos:narrower :old, :mid .
        :old a skos:Concept; skos:prefLabel "old"; <http://www.w3.org/2002/07/owl#deprecated> true .
        :mid a skos:Concept; skos:prefLabel "mid" .
        :two a skos:Concept; skos:prefLabel "two"; skos:broader :mid, :top .
        :kid a skos:Concept; skos:prefLabel "kid"; skos:broader :old .
        :hen a skos:Concept; skos:prefLabel "hen"; skos:broader :egg .
        :egg a skos:Concept; skos:prefLabel "egg"; skos:broader :hen .`),
    );
    const expected = ["top", "top > mid", "top > two", "top > kid", "hen", "hen > egg"];
    expect(taxonomy.categories.map(({ path }) => path)).toEqual(expected);
    expect(taxonomy.resolve("top > mid > two").path).toBe("top > two");
  });
});

test.each(SAMPLES.filter(({ standard }) => standard === "iptc"))("$name maps Subject Codes", async ({ text }) => {
  const taxonomy = await read(text, { language: "sv" });
  const spellings = ["subj:01001000", "01001000", "20000002", "https://cv.iptc.org/newscodes/mediatopic/20000002"];
  for (const label of spellings) expect(taxonomy.resolve(label).path).toBe("Home > Lampor");
  expect(taxonomy.matches("medtop:20000009")).toEqual([]);
});

test.each([
  ["", {}, "holds no categories"],
  ['{"a": 1}', {}, "a taxonomy is a list of paths"],
  ["A1\tHome\nA2\tMusic", {}, "Add a header row"],
  ["Nr;Bezeichnung\n1;Haus\nA2;Musik", {}, "Add a header row"],
  ["id,path\n1,Home\n2,Cups, Mugs", {}, "row 3: it has more cells"],
  ["# Google_Product_Taxonomy_Version: 1\n1 - A\n2 - B\nC", {}, 'the line "C" has no id'],
  ["id,title,category\n1,Red lamp,Lamps", {}, "lists items"],
  ["id,path\n1,Home\n1,Music", {}, 'row 3: the id "1" is already that of "Home"'],
  ["id,name,parent\n1,Home,\n2,Lamps,7", {}, 'row 3: the parent "7"'],
  [turtle(':a skos:prefLabel "open'), {}, "not valid Turtle"],
  ['<schema><segment code="1" text="A">', {}, "not valid XML"],
  ["Home > Lamps\nHome > Cups", { branch: "Hone" }, 'Did you mean "Home"?'],
  ["Home > Lamps\nHome > Cups", { depth: 1 }, "leaves one category"],
])("%j is refused with a reason", async (text, options, message) => {
  await expect(read(text, options)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(message),
  });
});
