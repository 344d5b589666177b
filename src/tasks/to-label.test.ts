import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { range } from "../learn/random.testing.ts";
import { classify } from "./classify.ts";
import { KITCHEN_TAXONOMY, offers, offline, readRows, titled, toCsv, unlabelled } from "./kitchen.testing.ts";
import { train } from "./train.ts";

function fillIn(sheet, answerOf) {
  const rows = readRows(sheet);
  writeFileSync(sheet, Papa.unparse(rows.map((row, at) => ({ ...row, correct_category: answerOf(row, at) }))));
  return rows;
}

test("over two rounds from names alone, answers come back kept and no row is asked twice", async () => {
  const truths = offers("item", 120, { terse: 0.1 });
  const truthOf = ({ id }) => truths.find((item) => item.id === id).labels[0];
  const folder = tempFolder({ "items.csv": toCsv(unlabelled(truths)), "taxonomy.txt": KITCHEN_TAXONOMY });
  const [items, taxonomy, output] = ["items.csv", "taxonomy.txt", "sorted.csv"].map((name) => join(folder, name));
  const examples = [];
  const asked = [];
  for (const name of ["sorted.to-label.csv", "sorted.to-label-2.csv"]) {
    const { toLabel, statuses } = await classify(items, offline({ taxonomy, examples, output, toLabel: 15 }));
    expect(toLabel).toEqual({ file: join(folder, name), rows: 15 });
    expect(statuses.kept).toBe(asked.length);
    asked.push(...fillIn(toLabel.file, truthOf).map(({ id }) => id));
    examples.push(toLabel.file);
  }
  const { model } = await classify(items, offline({ taxonomy, examples, output }));
  const kept = readRows(output).filter(({ status }) => status === "kept");
  expect(kept.map(({ id }) => id).sort()).toEqual(asked.sort());
  expect(kept.map((row) => row.predicted_category)).toEqual(kept.map(truthOf));
  expect(model.learntFrom.examples).toBe(30);
});

test("without ids, an answer is not given to another row of the same title and another picture", async () => {
  const rows = range(6).map((at) => `Classic ${at % 2 ? "red" : "white"},pictures/${at}.jpg`);
  const items = join(tempFolder({ "items.csv": ["title,image", ...rows].join("\n") }), "items.csv");
  const output = join(tempFolder(), "sorted.csv");
  const options = offline({ examples: offers("example", 30), signals: ["words"], output });
  const { toLabel } = await classify(items, { ...options, toLabel: 6 });
  fillIn(toLabel.file, ({ image }) => (image === "pictures/2.jpg" ? "Cooking > Toasters" : ""));
  await classify(items, { ...options, examples: [options.examples, toLabel.file] });
  expect(readRows(output).flatMap(({ status, image }) => (status === "kept" ? image : []))).toEqual(["pictures/2.jpg"]);
});

test("thousands of copies of one doubtful offer take one row of the sheet", async () => {
  const { model } = await train(offers("example", 60), offline());
  const items = [...titled(...Array(2100).fill("Elva white")), ...unlabelled(offers("item", 30))];
  const toLabelFile = join(tempFolder(), "ask.csv");
  await classify(items, offline({ model, toLabel: 10, toLabelFile }));
  const titles = readRows(toLabelFile).map(({ title }) => title);
  expect(new Set(titles).size).toBe(10);
  expect(titles).toContain("Elva white");
});
