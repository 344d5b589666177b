import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { source } from "../formats/catalogue.testing.ts";
import { readTaxonomy } from "../formats/taxonomy/read.ts";
import { classify } from "./classify.ts";
import { offers, offline, pathsOf, toCsv } from "./kitchen.testing.ts";
import { train } from "./train.ts";

const examples = source(toCsv(offers("example", 36)), "examples.csv");
const feed = (...rows) =>
  source(["id,title,link,google_product_category,product_type", ...rows].join("\n"), "feed.csv");
const google = source(
  "# Google_Product_Taxonomy_Version: 2021-09-21\n" +
    "1 - Home\n2 - Home > Kettles\n3 - Home > Toasters\n4 - Toys\n5 - Toys > Kites\n",
  "google.txt",
);
const run = (items, options) => classify(items, offline({ signals: ["words"], ...options }));
const keptOf = ({ results }) => pathsOf(results.filter(({ status }) => status === "kept"));

async function importFile(items, options) {
  const output = join(tempFolder(), "import.csv");
  await run(items, { ...options, output, for: "merchant", include: "review" });
  return readFileSync(output, "utf8");
}

describe("categories that were learnt from labels", () => {
  test("the shop's own go to its own field, and Google's are not taken for them", async () => {
    expect(await importFile(feed("a,Jug kettle,,594,", "b,Bread toaster,,,"), { examples })).toBe(
      "id,product_type\na,Drinks > Kettles\nb,Cooking > Toasters\n",
    );
  });

  test("those of Google's field go back there, though it is empty in the file to sort", async () => {
    const model = join(tempFolder(), "shop.model");
    await train(feed("a,Jug kettle,,751,", "b,Bread toaster,,748,"), offline({ signals: ["words"], output: model }));
    expect(await importFile(feed("c,Red kettle,,,Sale"), { model })).toBe("id,google_product_category\nc,751\n");
  });
});

describe("a label that the taxonomy lacks", () => {
  test("is kept and named when it stands in the standard's own field", async () => {
    const summary = await run(feed("a,Old pot,,Home > Pots,", "b,Kettle,,,"), { taxonomy: google });
    expect(keptOf(summary)).toEqual(["Home > Pots"]);
    expect(summary.notes.join()).toContain('1, such as "Home > Pots" (feed.csv, row 2)');
  });

  test("is kept when it lies outside --branch", async () => {
    const items = source("title,category\nKite,Toys > Kites\nKettle,Home > Kettles\nToaster,\n");
    expect(keptOf(await run(items, { taxonomy: google, branch: ["Home"] }))).toEqual([
      "Toys > Kites",
      "Home > Kettles",
    ]);
  });

  test("is kept when all the labels lie outside --branch, also with a saved model", async () => {
    const items = source("title,category\nKite,Toys > Kites\nToaster,\n");
    const part = { taxonomy: google, branch: ["Home"] };
    expect(keptOf(await run(items, part))).toEqual(["Toys > Kites"]);
    const model = join(tempFolder(), "home.model");
    await train(undefined, offline({ ...part, signals: ["words"], output: model }));
    expect(keptOf(await run(items, { model }))).toEqual(["Toys > Kites"]);
  });

  test("is otherwise a slip", async () => {
    const items = source("title,category\nKite,Toys > Kits\nKettle,Home > Kettles\n");
    await expect(run(items, { taxonomy: google })).rejects.toThrow('Did you mean "Toys > Kites"?');
  });
});

describe("a person's answer", () => {
  test("finds its item after a spreadsheet has rewritten the ids", async () => {
    const items = source("id,title\n0017,Alder\n0018,Alder\n4006381333931,Brixa\n");
    const sheet = source("id;title;correct_category\n17;Alder;Drinks > Kettles\n4,00638E+12;Brixa;Cooling > Fridges\n");
    expect(keptOf(await run(items, { examples: [examples, sheet] }))).toEqual([
      "Drinks > Kettles",
      "Cooling > Fridges",
    ]);
  });

  test("stands when the certified file is sorted again, unless labels are ignored or the taxonomy is another", async () => {
    const certified = source(
      "title,predicted_category,confidence,status\n" +
        "Jug kettle,Cooling > Fridges,1,kept\nBread toaster,Cooling > Fridges,0.9,accepted\n",
    );
    expect(keptOf(await run(certified, { examples }))).toEqual(["Cooling > Fridges"]);
    expect(keptOf(await run(certified, { examples, ignoreLabels: true }))).toEqual([]);
    expect(keptOf(await run(certified, { taxonomy: google }))).toEqual([]);
  });
});

test("depth applies to a taxonomy that has been read, and needs one", async () => {
  const options = offline({ signals: ["words"], depth: 1 });
  const { model } = await train(undefined, { ...options, taxonomy: await readTaxonomy(google) });
  expect(model.taxonomy.categories.map(({ path }) => path)).toEqual(["Home", "Toys"]);
  await expect(train(examples, options)).rejects.toThrow("a part of --taxonomy");
});

describe("a catalogue in a code page", () => {
  const encoding = "windows-1252";
  const catalogue = (last) =>
    source(Buffer.from(`id,title,category\n1,Toalla,Baño\n2,Maceta,Jardín\n3,Toalla pequeña,${last}\n`, "latin1"));

  test("does not turn last week's guesses into labels", async () => {
    const previous = join(tempFolder(), "sorted.csv");
    await run(catalogue(""), { encoding, output: previous });
    expect(keptOf(await run(catalogue("Baño"), { encoding, previous }))).toEqual(["Baño", "Jardín"]);
  });

  test("can learn from its own sorted file", async () => {
    const sorted = join(tempFolder(), "sorted.csv");
    await run(catalogue(""), { encoding, output: sorted });
    expect((await run(catalogue(""), { encoding, examples: sorted })).model.categories).toBe(2);
  });

  test("gets its answers from a sheet that is still UTF-8", async () => {
    const sheet = join(tempFolder(), "sheet.csv");
    await run(catalogue(""), { encoding, toLabel: 1, toLabelFile: sheet });
    writeFileSync(sheet, readFileSync(sheet, "utf8").replace(/,\n$/, ",Jardín\n"));
    expect(keptOf(await run(catalogue(""), { encoding, examples: sheet }))).toEqual(["Baño", "Jardín", "Jardín"]);
  });
});
