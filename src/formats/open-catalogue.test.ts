import { join, resolve } from "node:path";
import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { read, result, sort } from "./catalogue.testing.ts";
import { openCatalogue, readItems } from "./open-catalogue.ts";
import { OFFERS, SAMPLES } from "./samples.testing.ts";

const summary = ({ id, title, description, facts, picture, labels }) => [
  id,
  title,
  description,
  facts?.brand,
  picture,
  labels,
];
const expected = (folder) => [
  [
    "0017",
    "Tazón, 30 cl",
    "Stoneware Salt & pepper",
    "Arda",
    "https://shop.example/a.jpg?w=1,2",
    ["Kitchen > Cups, Mugs & Glasses"],
  ],
  [
    "1e5",
    'Blue "Note"\n洗衣机',
    undefined,
    undefined,
    resolve(folder, "pictures/b.png"),
    ['Audio/Video > 12" Records'],
  ],
  ["12345678901234567890", "=1+1", "constructor", "__proto__", undefined, undefined],
];

describe.each(Object.entries(SAMPLES))("%s", (_, [format, write]) => {
  test("is recognised from its content, and gives its ids, text and categories as written", async () => {
    const folder = tempFolder({ download: await write(OFFERS) });
    const catalogue = await openCatalogue(join(folder, "download"));
    expect(catalogue.format).toBe(format);
    expect((await readItems(catalogue)).map(summary)).toEqual(expected(folder));
    expect(catalogue.shareRead()).toBe(1);
  });

  test("reads the same from a stream that comes a few bytes at a time", async () => {
    const bytes = Buffer.from(await write(OFFERS));
    const pieces = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, i) => bytes.subarray(7 * i, 7 * i + 7));
    const catalogue = await openCatalogue({ name: "pipe", bytes: Readable.from(pieces) });
    expect((await readItems(catalogue)).map(summary)).toEqual(expected("."));
  });

  test("loses no row of a stream of many chunks", async () => {
    const offers = Array.from({ length: 2500 }, (_, i) => ({ ...OFFERS[i % 2], id: `n${i}` }));
    const catalogue = await openCatalogue({ name: "pipe", bytes: Readable.from([Buffer.from(await write(offers))]) });
    const items = await readItems(catalogue);
    expect(items.map(({ id, title }) => id + title)).toEqual(offers.map(({ id, title }) => id + title));
  });

  test.each(["out.csv", "out.tsv", "out.xlsx", "out.jsonl"])(
    "sorted to %s, reads back with the same cells",
    async (output) => {
      const before = await read(await write(OFFERS));
      const after = await read((await sort(await write(OFFERS), () => result("Garden > Hoses"), { output })).bytes);
      expect(after.items.map(summary)).toEqual(expected("."));
      expect(after.items.map(({ rows }) => rows[0].slice(0, before.header.length + 1))).toEqual(
        before.items.map(({ rows }) => [...rows[0], "Garden > Hoses"]),
      );
    },
  );

  test("with bytes changed, gives items or a message, and never crashes", async () => {
    const bytes = [...Buffer.from(await write(OFFERS))];
    const byte = fc.oneof(fc.constantFrom(...Buffer.from('",;\t\r\n<>&{}[]\\/:\0')), fc.nat(255));
    const edit = fc.tuple(fc.nat(bytes.length), fc.oneof(fc.nat(2), fc.nat(400)), fc.array(byte, { maxLength: 3 }));
    const mutated = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
      const changed = edits.reduce((all, [at, cut, put]) => all.toSpliced(at, cut, ...put), bytes);
      const outcome = await read(changed).catch((error) => error);
      if (outcome instanceof Error)
        expect(outcome).toMatchObject({ name: "InputError", message: expect.stringMatching(/^offers\.csv/) });
      else for (const { rows } of outcome.items) expect(rows[0]).toHaveLength(outcome.header.length);
    });
    await fc.assert(mutated, { seed: 6, numRuns: Number(process.env.RUNS ?? 100) });
  });
});
