import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { InputError } from "../catalog/errors.ts";
import { openClassifier } from "./classifier.ts";
import { accuracy, offers, unlabelled } from "./kitchen.testing.ts";
import type { Model } from "./model.ts";
import { decodeModel, encodeModel, loadModel, saveModel } from "./model-file.ts";
import { train } from "./train.ts";

const VERSION_AT = 12;
const truths = offers("item", 40);
let model: Model;
let bytes: Buffer;

beforeAll(async () => {
  ({ model } = await train(offers("example", 60), { unlabelled: unlabelled(truths), signals: ["words"], threads: 1 }));
  bytes = encodeModel(model);
});

test("a saved model gives the results of the one in memory, and saves to the same bytes again", async () => {
  const file = join(tempFolder(), "shop.model");
  await saveModel(model, file);
  const [fresh, loaded] = await Promise.all(
    [model, file].map(async (source) => {
      const classifier = await openClassifier(source, { threads: 1, explain: true });
      return classifier.classify(unlabelled(truths)).finally(classifier.close);
    }),
  );
  expect(loaded).toEqual(fresh);
  expect(accuracy(loaded, truths)).toBe(1);
  expect(encodeModel(await loadModel(file)).equals(readFileSync(file))).toBe(true);
});

test("a changed bit is found, in the checksum or anywhere in the body", () => {
  for (const at of [16, 47, 48, bytes.length >> 1, bytes.length - 1]) {
    expect(() => decodeModel(bytes.with(at, bytes[at] ^ 1), "shop.model")).toThrow(/^shop.model: .*damaged/);
  }
});

test("a file that is cut short is refused, wherever the cut falls", () => {
  for (const length of [VERSION_AT, 14, 47, 48, bytes.length - 1]) {
    expect(() => decodeModel(bytes.subarray(0, length))).toThrow(/cut short/);
  }
});

test("a newer format or method asks for an upgrade", () => {
  expect(() => decodeModel(bytes.with(VERSION_AT, 200))).toThrow(/format 200.*Upgrade/);
  expect(() => decodeModel(encodeModel({ ...model, method: "future" }))).toThrow(/"future".*Upgrade/);
});

test.each([
  ["offers.csv", /offers.csv: this is not a Shelfmark model/],
  ["empty", /not a Shelfmark model/],
  ["absent", /absent: there is no such file/],
  [".", /is a folder/],
])("%s is refused as the user's fault", async (name, message) => {
  const folder = tempFolder({ "offers.csv": "id,title\n1,kettle\n", empty: "" });
  const error = await loadModel(join(folder, name)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("while a model replaces another, a reader finds one of them whole, and no draft stays", async () => {
  const folder = tempFolder({ "shop.model": encodeModel({ ...model, precision: 0.5 }) });
  const file = join(folder, "shop.model");
  let saved = false;
  const saving = saveModel({ ...model, precision: 0.9 }, file).finally(() => {
    saved = true;
  });
  const seen = new Set([decodeModel(readFileSync(file)).precision]);
  do {
    await new Promise(setImmediate);
    seen.add(decodeModel(readFileSync(file)).precision);
  } while (!saved);
  await saving;
  expect([...seen]).toEqual([0.5, 0.9]);
  expect(readdirSync(folder)).toEqual(["shop.model"]);
});

test("a classifier refuses an item that has no title", async () => {
  const classifier = await openClassifier(model, { threads: 1 });
  await expect(classifier.classify([{ id: "1", name: "Kettle" }])).rejects.toThrow("Item 0 needs a string");
  await classifier.close();
});
