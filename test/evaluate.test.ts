import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempFolder } from "./cli.ts";

const THINGS = { lamp: "Home > Lamps", rug: "Home > Rugs", kite: "Toys > Kites" };
const COLOURS = ["red", "green", "blue", "white", "black", "grey"];

async function trained(files) {
  const examples = Object.entries(THINGS).flatMap(([thing, path]) =>
    COLOURS.map((colour) => `${colour} ${thing},${path}`),
  );
  const cwd = tempFolder({ "examples.csv": ["title,category", ...examples].join("\n"), ...files });
  expect((await runCli(["train", "examples.csv", "--method", "text", "-o", "m"], { cwd })).status).toBe(0);
  return { cwd, run: (...args) => runCli(args, { cwd }) };
}

const TEST = `title,category
tall lamp,Lamps
wool rug,Toys > Kites | Home > Rugs
box kite,Home > Rugs
long hose,Garden > Hoses
small lamp,
`;

test("evaluate scores labelled items, with several true categories and one that the model lacks", async () => {
  const { run } = await trained({ "test.csv": TEST });
  const scores = JSON.parse((await run("evaluate", "test.csv", "--model", "m", "--json")).stdout);
  expect(scores).toMatchObject({ items: 4, accuracy: 2 / 4, microPrecision: 2 / 4, microRecall: 2 / 5 });
  for (const key of ["macroF1", "microF1", "coverageAt90", "coverageAt95", "recallAt90"])
    expect(scores[key]).toBeTypeOf("number");

  const everything = JSON.parse(
    (await run("evaluate", "test.csv", "--model", "m", "--threshold", "0", "--json")).stdout,
  );
  expect(everything).toMatchObject({ accuracy: 2 / 4, microPrecision: 4 / 12, microRecall: 4 / 5 });

  const { stdout } = await run("evaluate", "test.csv", "--model", "m");
  expect(stdout).toContain("left out for having no category: 1");
  expect(stdout).toContain('the model lacks their category: 1; "Garden > Hoses"');
});

test("evaluate refuses a file with no labels, and a report over its input", async () => {
  const { run, cwd } = await trained({ "test.csv": TEST, "bare.csv": "title\nlamp\n" });
  const bare = await run("evaluate", "bare.csv", "--model", "m");
  expect(bare).toMatchObject({ status: 2, stderr: expect.stringContaining("no row has a category") });
  expect((await run("evaluate", "test.csv", "--model", "m", "--report", "test.csv")).status).toBe(2);
  expect(readFileSync(join(cwd, "test.csv"), "utf8")).toBe(TEST);
});

test("a sorted file is audited and certified, and its certificate reaches the report", async () => {
  const offers = Array.from({ length: 1200 }, (_, at) => `${at},${COLOURS[at % 6]} ${Object.keys(THINGS)[at % 3]}`);
  const { run, cwd } = await trained({ "test.csv": TEST, "offers.csv": ["id,title", ...offers].join("\n") });
  await run("classify", "offers.csv", "--model", "m", "-o", "sorted.csv");
  const { stdout: sample } = await run("audit", "sorted.csv");
  writeFileSync(join(cwd, "sample.csv"), sample.replace(/,(?=,n\d+_v1)/g, ",ok"));

  const summary = JSON.parse(
    (await run("certify", "sorted.csv", "--audit", "sample.csv", "-o", "done.csv", "--json")).stdout,
  );
  expect(summary).toMatchObject({ items: 1200, statuses: { kept: 300 }, signals: { words: 0 } });
  expect(summary.statuses.accepted).toBe(summary.certificate.population - 300);

  await run("evaluate", "test.csv", "--model", "m", "--report", "r.html", "--certificate", "done.certificate.json");
  expect(readFileSync(join(cwd, "r.html"), "utf8")).toContain("A person checked 300 items");
});
