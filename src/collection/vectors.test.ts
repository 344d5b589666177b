import { expect, test } from "vitest";
import { ENGLISH } from "../signals/encoder-specs.ts";
import { openTestCollection } from "./collection.testing.ts";
import { readSources } from "./items.ts";
import { storedFeatures } from "./vectors.ts";

test("an item's text is encoded once, by whoever asks first, and again when it has changed", async () => {
  const { collection, importRows, items } = await openTestCollection({ sortOnArrival: false });
  const encoded = [];
  const features = {
    async texts(_, texts) {
      encoded.push(...texts);
      return { rows: texts.length, columns: 1, values: Float32Array.from(texts, ({ length }) => length) };
    },
  };
  const lengths = async (...texts) => {
    const stored = storedFeatures(collection, features, await items(), await readSources(collection));
    return [...(await stored.texts(ENGLISH, texts)).values];
  };
  await importRows([
    { id: "1", title: "Lamp" },
    { id: "2", title: "Kettle" },
  ]);
  expect(await lengths("Kettle")).toEqual([6]);
  expect(await lengths("Kettle", "Lamp", "Kettle")).toEqual([6, 4, 6]);
  expect(await lengths("No item's")).toEqual([9]);
  await importRows([{ id: "1", title: "Toaster" }]);
  expect(await lengths("Toaster", "Kettle")).toEqual([7, 6]);
  expect(encoded).toEqual(["Kettle", "Lamp", "No item's", "Toaster"]);
});
