import { cpSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { needHub } from "../../test/needs.ts";
import { packageFile } from "../io/package-file.ts";
import { row } from "../learn/matrix.ts";
import { DINOV2, ENGLISH, GIST } from "./encoder-specs.ts";
import { tinyBert, tinyDinov2 } from "./encoders/tiny.testing.ts";
import { dot, isolate, testFeatures, wavePicture } from "./features.testing.ts";
import type { EncoderSpec } from "./features.ts";

const WORDS = "red blue mug lamp table steel kettles garden hose".split(" ");
const TEXTS = Array.from({ length: 400 }, (_, at) =>
  [...at.toString(9)].map((digit) => WORDS[digit]).join(" ".repeat(20)),
);

async function tinyText(options = {}) {
  const folder = tempFolder(tinyBert());
  const opened = testFeatures({ textEncoder: folder, ...options });
  return { ...opened, folder, spec: await opened.features.chooseTextEncoder([], []) };
}

async function expectIndependentRows(kind: "texts" | "pictures", spec: EncoderSpec, inputs: string[]) {
  const together = await testFeatures({ threads: 2 }).features[kind](spec, inputs);
  const { features } = testFeatures();
  const reversed = await features[kind](spec, inputs.toReversed());
  for (const at of inputs.keys()) expect(row(reversed, inputs.length - 1 - at)).toEqual(row(together, at));
  for (const at of [0, 5, inputs.length - 1]) {
    expect((await features[kind](spec, [inputs[at]])).values).toEqual(row(together, at));
  }
  expect(row(together, 0)).not.toEqual(row(together, 5));
}

const PICTURES = readdirSync(packageFile("example/pictures"))
  .slice(0, 13)
  .map((name) => packageFile("example/pictures", name));

test.each(["int8", "float"])(
  "a vector at %s precision is the same alone, in any batch and on any thread",
  async (precision) => {
    isolate();
    await expectIndependentRows("texts", { ...(await tinyText()).spec, precision }, TEXTS);
    const dinov2 = await testFeatures({ pictureEncoder: tempFolder(tinyDinov2()) }).features.choosePictureEncoder();
    await expectIndependentRows("pictures", { ...dinov2, precision, size: 50 }, PICTURES);
  },
);

test("so is a vector of GIST", async () => {
  await expectIndependentRows("pictures", GIST, PICTURES);
});

test("so is a vector of the default encoders", { timeout: 900_000 }, async (context) => {
  await needHub(context);
  await expectIndependentRows("texts", ENGLISH, TEXTS.slice(0, 120));
  await expectIndependentRows("pictures", DINOV2, PICTURES);
});

test("empty, huge and oddly spaced texts get unit vectors, and no texts give no rows", async () => {
  isolate();
  const { features, spec } = await tinyText();
  const vectors = await features.texts(spec, [
    "red mug",
    " red\t\nmug",
    "",
    "__proto__",
    "mug ".repeat(1e6),
    "洗".repeat(1e6),
  ]);
  expect(row(vectors, 1)).toEqual(row(vectors, 0));
  for (let at = 0; at < vectors.rows; at++) expect(dot(row(vectors, at), row(vectors, at))).toBeCloseTo(1);
  expect(await features.texts(spec, [])).toMatchObject({ rows: 0, columns: 32 });
});

test("a text is encoded once, and again only at another precision or with the cache off", async () => {
  isolate();
  const { features, spec, runtime } = await tinyText({ cache: true });
  const tasks = vi.spyOn(runtime.pool.start(), "run");
  const first = await features.texts(spec, ["mug", "lamp", "mug"]);
  expect(await features.texts(spec, ["mug", "lamp", "mug"])).toEqual(first);
  await features.texts({ ...spec, precision: "float" }, ["mug"]);
  expect(tasks.mock.calls.map(([task]) => task.texts)).toEqual([["lamp", "mug"], ["mug"]]);

  const cache = isolate();
  expect(await testFeatures().features.texts(spec, ["mug", "lamp", "mug"])).toEqual(first);
  expect(readdirSync(cache)).not.toContain("vectors");
});

test("with the cache off, one run still encodes a text once, and batches at once report one progress", async () => {
  isolate();
  const reports = [];
  const { features, spec, runtime } = await tinyText({ onProgress: (report) => reports.push(report) });
  const tasks = vi.spyOn(runtime.pool.start(), "run");
  await Promise.all([features.texts(spec, ["lamp", "mug"]), features.texts(spec, ["red"])]);
  await features.texts(spec, ["mug", "red"]);
  expect(tasks.mock.calls.flatMap(([task]) => task.texts)).toEqual(["lamp", "mug", "red"]);
  expect(reports.map(({ done, total }) => `${done}/${total}`)).toEqual(["2/3", "3/3"]);
});

test("a picture is cached by its content and size, not by its name", async () => {
  isolate();
  const folder = tempFolder({ a: await wavePicture(40), b: await wavePicture(40) });
  const [a, b] = [join(folder, "a"), join(folder, "b")];
  const { features, runtime } = testFeatures({ cache: true });
  const tasks = vi.spyOn(runtime.pool.start(), "run");
  const first = await features.pictures(GIST, [a, b, a]);
  expect((await features.pictures(GIST, [b])).values).toEqual(row(first, 0));
  expect(tasks.mock.calls.flatMap(([task]) => task.files)).toHaveLength(1);
  expect((await features.pictures({ ...GIST, size: 64 }, [a])).values).not.toEqual(row(first, 0));
  writeFileSync(a, await wavePicture(40, 2));
  expect((await features.pictures(GIST, [a])).values).not.toEqual(row(first, 0));
});

test("a damaged graph in the cache is built again", async () => {
  const graphs = join(isolate(), "graphs");
  const { features, spec } = await tinyText();
  const expected = await features.texts(spec, ["mug"]);
  for (const name of readdirSync(graphs)) writeFileSync(join(graphs, name), "rubbish");
  expect(await testFeatures().features.texts(spec, ["mug"])).toEqual(expected);
});

test("an encoder's folder may move if the user names it, but may not change", async () => {
  isolate();
  const { features, spec, folder } = await tinyText();
  const expected = await features.texts(spec, ["mug"]);
  const moved = tempFolder();
  cpSync(folder, moved, { recursive: true });
  writeFileSync(join(folder, "model.safetensors"), tinyBert({}, 7)["model.safetensors"]);
  await expect(testFeatures().features.texts(spec, ["mug"])).rejects.toThrow("its files have changed");
  rmSync(folder, { recursive: true });
  await expect(testFeatures().features.texts(spec, ["mug"])).rejects.toThrow(/no such folder.*--text-encoder DIR/);
  expect(await testFeatures({ textEncoder: moved }).features.texts(spec, ["mug"])).toEqual(expected);
});

test("a folder that holds no fitting checkpoint is refused with the reason", async () => {
  isolate();
  const choose = (textEncoder: string) => testFeatures({ textEncoder }).features.chooseTextEncoder([], []);
  await expect(choose(tempFolder())).rejects.toThrow("it has no config.json");
  await expect(choose(tempFolder(tinyDinov2()))).rejects.toThrow('must be "bert"');
  await expect(choose(tempFolder({ "config.json": tinyBert()["config.json"] }))).rejects.toThrow("no tokenizer.json");
  await expect(choose("./nowhere")).rejects.toThrow("neither a folder nor a hub name");
});

test("weights that do not fit their config.json get an error that names the tensor", async () => {
  isolate();
  const { features } = testFeatures({ textEncoder: tempFolder(tinyBert({ num_hidden_layers: 3 })) });
  const error = await features.texts(await features.chooseTextEncoder([], []), ["mug"]).catch((error) => error);
  expect(error.message).toMatch(/the tensor encoder.layer.2.* is missing/);
});

test("the multilingual encoder is chosen when the items or the names are not English", async () => {
  isolate();
  const wanted = async (texts: string[], names: string[]) => {
    const { features, notices } = testFeatures();
    await features.chooseTextEncoder(texts, names);
    return notices[0].match(/all-MiniLM|multilingual/)[0];
  };
  const english = ["Washing machines", "Running shoes", "Garden tools"];
  const spanish = ["Lavadoras y secadoras", "Zapatillas de correr", "Herramientas de jardín"];
  expect(await wanted(english, english)).toBe("all-MiniLM");
  expect(await wanted(spanish, english)).toBe("multilingual");
  expect(await wanted(english, spanish)).toBe("multilingual");
});

test("an interrupt stops the work", async () => {
  const interrupt = new AbortController();
  const { features } = testFeatures({ signal: interrupt.signal, onProgress: () => interrupt.abort() });
  const many = readdirSync(packageFile("example/pictures")).map((name) => packageFile("example/pictures", name));
  await expect(features.pictures(GIST, many)).rejects.toMatchObject({ name: "AbortError" });
});
