import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import sharp from "sharp";
import { expect, test } from "vitest";
import { CLI, runCli, tempFolder } from "./cli.ts";

const EXAMPLES = `title,category\n${["red", "blue", "small", "large"].map((word) => `${word} mug,"Cups, Mugs"\n${word} lamp,Lamps\n`).join("")}`;
const SORT = ["--examples", "examples.csv", "--signals", "words"];
const MANY = `id,title\n${Array.from({ length: 30_000 }, (_, i) => `${i},green mug\n`).join("")}`;
const contentOf = (folder, name) => readFileSync(join(folder, name), "utf8");

async function withModel(files) {
  const cwd = tempFolder({ "examples.csv": EXAMPLES, ...files });
  await runCli(["train", "examples.csv", "--signals", "words", "-o", "model"], { cwd });
  return { cwd, start: (...args) => spawn(process.execPath, [CLI, "classify", ...args, "--model", "model"], { cwd }) };
}

test("a guess that went into the shop comes back next week as a guess, and a correction as a label", async () => {
  const shop = (mug, lamp) =>
    `ID,Type,Name,Categories,Parent\n1,variable,green mug,${mug},\n2,simple,green lamp,${lamp},\n3,variation,S,,id:1\n`;
  const cwd = tempFolder({
    "examples.csv": EXAMPLES,
    "week1.csv": shop("", ""),
    "week2.csv": shop('"Cups\\, Mugs"', '"Cups\\, Mugs"'),
  });
  const forShop = await runCli(["classify", "week1.csv", ...SORT, "--for", "woocommerce", "--include", "review"], {
    cwd,
  });
  expect(forShop.stdout).toBe('ID,Categories\n1,"Cups\\, Mugs"\n2,Lamps\n');
  await runCli(["classify", "week1.csv", ...SORT, "-o", "sorted.xlsx"], { cwd });
  await runCli(["classify", "week2.csv", ...SORT, "--previous", "sorted.xlsx", "-o", "sorted.jsonl"], { cwd });
  const rows = contentOf(cwd, "sorted.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(rows.map(({ ID, status }) => [ID, status === "kept"])).toEqual([
    ["1", false],
    ["2", true],
    ["3", false],
  ]);
});

test("an output that is an input is refused, and a fault far down leaves the earlier output", async () => {
  const { cwd } = await withModel({ "items.csv": `${MANY}1,"open\n`, "out.csv": "earlier" });
  for (const [output, message] of [
    ["items.csv", "also an input"],
    ["out.csv", "row 30002"],
  ]) {
    const run = await runCli(["classify", "items.csv", "--model", "model", "-o", output], { cwd });
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
  expect([contentOf(cwd, "out.csv"), readdirSync(cwd).length]).toEqual(["earlier", 4]);
});

test("an interrupted run leaves the earlier output, and no draft", async () => {
  const { cwd, start } = await withModel({ "out.csv": "earlier" });
  const child = start("-", "-o", "out.csv");
  child.stdin.on("error", () => {}).write(MANY);
  await expect.poll(() => readdirSync(cwd).length, { timeout: 20_000 }).toBe(4);
  child.kill("SIGINT");
  child.stdin.end(MANY);
  expect((await once(child, "exit"))[0]).toBe(1);
  expect([contentOf(cwd, "out.csv"), readdirSync(cwd).length]).toEqual(["earlier", 3]);
});

test("a reader that closes the pipe early is no fault", async () => {
  const child = (await withModel({ "items.csv": MANY })).start("items.csv");
  child.stdout.once("data", () => child.stdout.destroy());
  const [errors, [status]] = await Promise.all([text(child.stderr), once(child, "exit")]);
  expect([status, errors.includes("EPIPE")]).toEqual([0, false]);
});

test("--for xmp goes on past a broken sidecar, and names it", async () => {
  const photo = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .withExif({ IFD0: { ImageDescription: "green lamp" } })
    .jpeg()
    .toBuffer();
  const { cwd } = await withModel({ "photos/a.jpg": photo, "photos/a.xmp": "<broken", "photos/b.jpg": photo });
  const run = await runCli(["classify", "photos", "--model", "model", "--for", "xmp", "--include", "review"], { cwd });
  expect(run.stdout + run.stderr).toMatch(/could not be written: 1\.\n.*a\.xmp/);
  const written = readdirSync(join(cwd, "photos")).find((name) => /^b.*\.xmp$/.test(name));
  expect([contentOf(cwd, "photos/a.xmp"), contentOf(cwd, `photos/${written}`)]).toEqual([
    "<broken",
    expect.stringContaining("Lamps"),
  ]);
});
