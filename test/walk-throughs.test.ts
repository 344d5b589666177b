import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { transformSync } from "esbuild";
import Papa from "papaparse";
import { expect, onTestFinished, test } from "vitest";
import { packageFile } from "../src/io/package-file.ts";
import { CLI, tempFolder } from "./cli.ts";

const LONG = { timeout: 600_000 };
const run = promisify(execFile);

function codeBlocks(page, language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms");
  return [...readFileSync(packageFile(page), "utf8").matchAll(fenced)].map(([, code]) => code);
}

/** Like a clone with Shelfmark installed, on a machine with no hub. */
function newMachine() {
  const cwd = tempFolder({ "bin/.keep": "" });
  cpSync(packageFile("example"), join(cwd, "example"), { recursive: true });
  cpSync(packageFile("package.json"), join(cwd, "package.json"));
  symlinkSync(packageFile("node_modules"), join(cwd, "node_modules"));
  writeFileSync(join(cwd, "bin/shelfmark"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
  const env = { PATH: `${cwd}/bin:${process.env.PATH}`, HF_HUB_OFFLINE: "1", SHELFMARK_CACHE: join(cwd, "cache") };
  return { cwd, env };
}

/** Runs a page's commands. The last one serves, so it gets a free port and is left running for the test. */
async function follow(page, folder) {
  const machine = newMachine();
  const commands = codeBlocks(page, "sh").join("").trim().split("\n");
  const { stdout } = await run("bash", ["-ec", commands.slice(0, -1).join("\n")], machine);
  const cwd = join(machine.cwd, folder);
  const server = spawn("bash", ["-c", `exec ${commands.at(-1)} --port 0 --json`], { ...machine, cwd });
  const closed = once(server, "close");
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
  const [line] = await once(createInterface(server.stdout), "line");
  expect(await (await fetch(JSON.parse(line).setupUrl)).text()).toContain("<title>");
  const rows = (file) => Papa.parse(readFileSync(join(cwd, file), "utf8"), { header: true, skipEmptyLines: true }).data;
  return { cwd, stdout, rows };
}

test("the shop's walk-through does what it says", LONG, async () => {
  const { cwd, rows } = await follow("docs/shop.md", "tour");
  const count = (file, status) => rows(file).filter((row) => row.status === status).length;
  expect(count("sorted.csv", "kept")).toBe(216 + 30);
  expect(count("certified.csv", "kept")).toBe(216 + 30 + rows("sample.csv").length);
  expect(count("certified.csv", "accepted")).toBeGreaterThan(0);
  expect(rows("feed.tsv")).toHaveLength(540 - count("certified.csv", "review"));
  expect(rows("export.csv")).toHaveLength(540);
  for (const file of ["new.xlsx", "report.html"]) expect(existsSync(join(cwd, file)), file).toBe(true);
});

test("the photo archive's walk-through does what it says", LONG, async () => {
  const { cwd, stdout, rows } = await follow("docs/photo-archive.md", "tour-archive");
  expect(rows("sorted.csv").map(({ status }) => status)).toEqual(Array(20).fill("review"));
  expect(readFileSync(join(cwd, "archive/106.jpg.xmp"), "utf8")).toContain("Food and drink|Tea");
  for (const found of ["101", "116", "106"]) expect(stdout).toMatch(new RegExp(`^${found}\\.jpg `, "m"));
});

test("the library's examples run, in order", LONG, async () => {
  const { cwd: root, env } = newMachine();
  const cwd = join(root, "example");
  writeFileSync(join(cwd, "package.json"), "{}");
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packageFile("."), join(cwd, "node_modules/shelfmark"));
  const printed = [];
  for (const example of codeBlocks("docs/library.md", "ts")) {
    writeFileSync(join(cwd, "example.mjs"), transformSync(example, { loader: "ts" }).code);
    printed.push((await run(process.execPath, ["example.mjs"], { cwd, env })).stdout.trim());
  }
  expect(printed).toEqual([
    expect.stringMatching(/^\d+ to review$/),
    expect.stringMatching(/^0\.[6-9]/),
    "1 Kitchen > Mugs kept\n2 Furniture > Chairs kept\n3 Kitchen > Mugs review",
    "Kitchen > Tea & Coffee > Kettles",
    "540 Kitchen > Tea & Coffee > Teapots",
    "101.jpg",
    expect.stringMatching(/^missing\.csv: /),
  ]);
});
