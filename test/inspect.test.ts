import { gzipSync } from "node:zlib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { runCli, tempFolder } from "./cli.ts";

const SHOP = "Handle,Title,Type,Image Src\ntee,Tee,Shirts,tee.jpg\ntee,,,\nmug,Mug,,\n";
const json = async (args, options) => JSON.parse((await runCli(["inspect", ...args, "--json"], options)).stdout);

test("a catalogue on standard input is counted, and its first item shown", async () => {
  expect(await json(["-"], { input: gzipSync(SHOP) })).toMatchObject({
    format: "shopify",
    rows: 3,
    items: 2,
    columns: { id: "Handle", title: "Title", category: "Type" },
    first: { id: "tee", title: "Tee", category: "Shirts", image: "tee.jpg" },
  });
});

test("with a taxonomy, the summary says that the shop's own categories are text", async () => {
  const cwd = tempFolder({ "shop.csv": SHOP, "paths.txt": "Clothes > Shirts\nHome > Mugs\n" });
  const { stdout } = await runCli(["inspect", "shop.csv", "--taxonomy", "paths.txt"], { cwd });
  expect(stdout).toContain("2 items on 3 rows: 0 with a label");
  expect(stdout).toContain('"Type" was read as text');
  expect(await json(["paths.txt"], { cwd })).toMatchObject({ kind: "taxonomy", categories: 2 });
});

test("a photo gives its metadata, and its folder is a catalogue", async () => {
  const photo = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .withExif({ IFD0: { ImageDescription: "A red barn", Artist: "Ana Ruiz" } })
    .jpeg()
    .toBuffer();
  const cwd = tempFolder({ "barn.jpg": photo });
  expect(await json(["barn.jpg"], { cwd })).toMatchObject({
    caption: "A red barn",
    creator: ["Ana Ruiz"],
    date: null,
    keywords: [],
  });
  expect(await json(["."], { cwd })).toMatchObject({ format: "photos", items: 1, first: { title: "A red barn" } });
});

test("a missing file is the user's fault", async () => {
  expect(await runCli(["inspect", "none.csv"])).toMatchObject({
    status: 2,
    stderr: "none.csv: there is no such file.\n",
  });
});

test("a model shows each category's strongest words", async () => {
  const rows = ["red", "blue", "small", "large"].map((word) => `${word} mug,Cups\n${word} lamp,Lights\n`);
  const cwd = tempFolder({ "examples.csv": `title,category\n${rows.join("")}` });
  await runCli(["train", "examples.csv", "--signals", "words", "-o", "model"], { cwd });
  const { categories, strongestWords } = await json(["model"], { cwd });
  expect(categories).toBe(2);
  expect(strongestWords).toEqual([
    { category: "Cups", words: expect.arrayContaining(["mug"]) },
    { category: "Lights", words: expect.arrayContaining(["lamp"]) },
  ]);
});
