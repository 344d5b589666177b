import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { read, result, sort, taxonomyOf } from "./catalogue.testing.ts";
import { resultParser } from "./sorted.ts";
import { readTable } from "./tables/open-table.ts";
import { writeTable } from "./tables/table-writer.ts";

const taxonomy = taxonomyOf(["7 = Home > Cups, Mugs", "8 = Home > Lamps (desk)", "9 = Garden"]);
const [cups, lamps, garden] = taxonomy.categories;
const guess = result(cups, "review", {
  confidence: 0.61234,
  alternatives: [
    { category: lamps, confidence: 0.3 },
    { category: garden, confidence: 0.019 },
  ],
  otherCategories: [lamps, garden],
  safeCategory: garden,
  explanation: { decidedBy: "words", words: ["mug", "tea"] },
});
const everything = { taxonomy, extraColumns: ["safe_category", "explanation", "other_categories"] };

test("the result columns follow the input's", async () => {
  expect((await sort("id,title\n0017,Mug\n", () => guess, everything)).text).toBe(
    "id,title,predicted_category,predicted_category_id,confidence,status,review_reason,alternatives,other_categories,explanation,safe_category\n" +
      '0017,Mug,"Home > Cups, Mugs",7,0.6123,review,unsure,Home > Lamps (desk) (0.30),Home > Lamps (desk) | Garden,"words: mug, tea; runner-up: Home > Lamps (desk)",Garden\n',
  );
});

test.each(["out.csv", "out.xlsx", "out.jsonl"])("a result is read back from %s", async (output) => {
  const sorted = await read((await sort("id,title\n1,Mug\n", () => guess, { ...everything, output })).bytes);
  expect(resultParser(sorted, taxonomy)(sorted.items[0].rows[0])).toMatchObject({
    category: cups,
    confidence: 0.6123,
    status: "review",
    reviewReason: "unsure",
    alternatives: [{ category: lamps, confidence: 0.3 }],
    otherCategories: [lamps, garden],
    safeCategory: garden,
    explanationText: "words: mug, tea; runner-up: Home > Lamps (desk)",
  });
});

test("sorting a sorted file replaces our columns, and keeps the shop's own status", async () => {
  const once = await sort("title,status\nMug,active\n", () => guess, everything);
  expect((await read(once.bytes)).items[0]).toMatchObject({
    labels: undefined,
    facts: undefined,
    description: undefined,
  });
  expect((await sort(once.bytes, () => result("A"))).text).toBe(
    "title,status,predicted_category,confidence,status,review_reason,alternatives\nMug,active,A,0.9000,suggested,,\n",
  );
});

test("a file that is not sorted, or a status that is not ours, gets a message", () => {
  expect(() => resultParser({ name: "a.csv", header: ["title", "status"] })).toThrow("not a sorted file");
  const parse = resultParser({ name: "a.csv", header: ["predicted_category", "confidence", "status"] });
  expect(parse(["A", "0,95", "Suggested"])).toMatchObject({ confidence: 0.95, status: "suggested" });
  expect(() => parse(["A", "0.9", "done"], 4)).toThrow('row 4: the status "done"');
  expect(() => parse(["A", "9500", "review"], 4)).toThrow('row 4: the confidence "9500"');
});

describe("formulas stay text, and numbers stay numbers", () => {
  const content = "id,title,price\n0017,=1+1,-5\n1e5,@SUM(A1),-1+2\n12345678901234567890,'=x,2.50\n";

  test("in CSV", async () => {
    const lines = (await sort(content, () => result("=A"))).text.split("\n").slice(1, 4);
    expect(lines.map((line) => line.split(",0.9")[0])).toEqual([
      "0017,'=1+1,-5,'=A",
      "1e5,'@SUM(A1),'-1+2,'=A",
      "12345678901234567890,''=x,2.50,'=A",
    ]);
  });

  test("in XLSX", async () => {
    const parts = unzipSync((await sort(content, () => result("A"), { output: "out.xlsx" })).bytes);
    const sheet = Buffer.from(parts["xl/worksheets/sheet1.xml"]).toString();
    expect([...sheet.matchAll(/<v>(.*?)<\/v>/g)].map(([, value]) => value)).toEqual([
      "-5",
      "0.9000",
      "0.9000",
      "0.9000",
    ]);
    expect(sheet).not.toContain("<f>");
  });
});

test("JSON values keep their types and digits", async () => {
  const line = '{"id":12345678901234567890,"title":"7","price":1.50,"tags":["a","b"],"sold":false';
  const { text } = await sort(`${line}}\n`, () => result("A"), { output: "out.jsonl" });
  expect(text).toBe(
    `${line},"predicted_category":"A","confidence":0.9000,"status":"suggested","review_reason":"","alternatives":""}\n`,
  );
});

test("an output that no format fits, or a cell that a workbook cannot hold, is refused", async () => {
  await expect(sort("title\na\n", () => guess, { output: "out.xls" })).rejects.toThrow(".csv, .tsv, .xlsx or .jsonl");
  await expect(sort(`title\n${"a".repeat(40_000)}\n`, () => guess, { output: "out.xlsx" })).rejects.toThrow(
    /row 2.*32,767/,
  );
});

test.each(["csv", "tsv", "xlsx", "jsonl"])("whatever is written as %s reads back the same", async (extension) => {
  const path = join(tempFolder(), `table.${extension}`);
  const header = ["id", "title", "predicted_category"];
  const piece = fc.oneof(
    fc.constantFrom(...",;|\t\r\n\"'=+-@ <&\\0.", "_x0041_", "constructor", "1e5"),
    fc.string({ unit: "binary", maxLength: 2 }),
  );
  const cell = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));
  const row = fc.tuple(cell, cell, cell).filter((cells) => cells.join("").trim() !== "");
  const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 8 }), async (rows) => {
    await writeTable(path, header, rows);
    expect(await readTable(path)).toMatchObject({ header, rows });
  });
  await fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? 100) });
});
