import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { packageFile } from "../src/io/package-file.ts";
import { METHODS } from "../src/methods/registry.ts";
import { runCli, tempFolder } from "./cli.ts";

const labelled = Papa.parse(readFileSync(packageFile("example/catalogue.csv"), "utf8"), { header: true }).data.filter(
  (row) => row.category,
);

/** The example catalogue's labelled offers, every third one for testing. */
function compare(options, change = (row) => row) {
  const part = (tested) => Papa.unparse(labelled.filter((_, at) => (at % 3 === 0) === tested).map(change));
  const cwd = tempFolder({ "train.csv": part(false), "test.csv": part(true) });
  return runCli(["compare", "train.csv", "test.csv", "--images", packageFile("example"), ...options], { cwd });
}

describe("compare", () => {
  it("scores every method on the same items", async () => {
    const { status, stdout } = await compare(["--json"]);
    expect(status).toBe(0);
    const { methods } = JSON.parse(stdout);
    expect(methods.map(({ method }) => method).sort()).toEqual(Object.keys(METHODS).sort());
    for (const scores of methods) {
      expect(Object.keys(scores).sort().join()).toBe(
        "accuracy,coverageAt90,coverageAt95,items,macroF1,method,microF1,recallAt90,seconds,textOnlyAccuracy",
      );
      expect(scores.items).toBe(labelled.length / 3);
      // Guessing among the 18 categories gets 6% right.
      expect(scores.accuracy).toBeGreaterThan(0.3);
      expect(scores.textOnlyAccuracy === null).toBe(scores.method === "image");
    }
  });

  it("writes a report that names the methods", async () => {
    const report = join(tempFolder(), "report.html");
    expect((await compare(["--methods", "text,pf,cdpf++", "--report", report])).status).toBe(0);
    const page = readFileSync(report, "utf8");
    for (const name of ["pf", "cdpf++"]) expect(page).toContain(name);
  });

  it("does not write the report over an input", async () => {
    expect(await compare(["--report", "test.csv"])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/also an input/),
    });
  });

  it("leaves out a method that the data do not suit, and says why", async () => {
    const { stdout, stderr } = await compare(["--methods", "image,text"], ({ image: _, ...row }) => row);
    expect(stdout).toMatch(/^method +accuracy.*\ntext +\d+\.\d .*\n\n/m);
    expect(stderr).toMatch(/image is left out. This method reads the signal picture/);
  });

  it.each([
    [["--methods", "text,svm"], /no method "svm"/],
    [["--pairs", "many"], /whole number, or auto/],
    [["--methods", "cdpf", "--pairs", "5000"], /up to 1000/],
    [["--methods", "text", "--features", "encoders"], /needs the text encoder/],
  ])("refuses %j", async (options, message) => {
    expect(await compare(options)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });

  it("refuses a test file with no labels", async () => {
    const cwd = tempFolder({ "train.csv": "title,category\nmug,Cups\nsaw,Tools\n", "test.csv": "title\ncup\n" });
    const { status, stderr } = await runCli(["compare", "train.csv", "test.csv"], { cwd });
    expect([status, stderr]).toEqual([2, "test.csv: no row has a category to test against.\n"]);
  });
});
