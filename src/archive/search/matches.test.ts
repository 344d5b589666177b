import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { stripes, testArchive } from "../archive.testing.ts";
import { searchByPicture, similarItems } from "./similar.ts";

test("meaning finds an item without the word, after those that have it", async () => {
  const { search, keys, embed } = await testArchive(["sleeping dog", "puppy basket blanket garden", "a truck"]);
  expect(await keys("puppy")).toEqual([2]);
  await embed();
  expect((await search("puppy")).hits).toMatchObject([
    { key: 2, related: false },
    { key: 1, related: true },
  ]);
  expect(await keys("puppy", { meaning: false })).toEqual([2]);
  expect(await keys("puppy -sleeping")).toEqual([2]);
  expect(await keys('"puppy"')).toEqual([2]);
});

test("an item whose vector is still to come is found by its words", async () => {
  const { keys, embed, add } = await testArchive(["sleeping dog"]);
  await embed();
  await add(["puppy"]);
  expect(await keys("puppy")).toEqual([1, 2]);
});

test("the shortlist holds what comparing every vector puts first", async () => {
  const words = fc.sample(fc.stringMatching(/^[a-z]{7}$/), { numRuns: 60, seed: 1 });
  const texts = fc
    .sample(fc.shuffledSubarray(words, { minLength: 3, maxLength: 5 }), { numRuns: 1520, seed: 2 })
    .map((some) => some.join(" "));
  const { search, embed } = await testArchive(texts.slice(20));
  await embed();
  for (const query of texts.slice(0, 20)) {
    const exact = await search(query, { limit: 10, shortlist: 1500 });
    expect(exact.hits).toHaveLength(10);
    expect((await search(query, { limit: 10, shortlist: 100 })).hits).toEqual(exact.hits);
  }
});

test("more like this goes by words, then by meaning, then by picture, as vectors arrive", async () => {
  const { archive, embed } = await testArchive([
    { title: "sleeping dog", picture: await stripes(0).toBuffer() },
    { title: "sleeping cat under blanket", picture: await stripes(90).toBuffer() },
    { title: "puppy", picture: await stripes(60).toBuffer() },
    { title: "bridge", picture: await stripes(2).toBuffer() },
  ]);
  const nearest = async () => (await similarItems(archive, "customer", 1, 1)).map(({ key }) => key);
  expect(await nearest()).toEqual([2]);
  await embed();
  expect(await nearest()).toEqual([3]);
  await embed("picture");
  expect(await nearest()).toEqual([4]);

  const smaller = await sharp(await stripes(90).toBuffer())
    .resize(300)
    .png()
    .toBuffer();
  expect((await searchByPicture(archive, "customer", smaller, 1))[0].key).toBe(2);
  await expect(searchByPicture(archive, "customer", Buffer.from("text"), 1)).rejects.toThrow(
    "That picture cannot be read",
  );
});
