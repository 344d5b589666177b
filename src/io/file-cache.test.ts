import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { FileCache } from "./file-cache.ts";

const limits = { maxBytes: 30_000, maxAgeMs: 1e9 };
const bytes = Buffer.alloc(10_000, 7);

test("the folder stays within its size, across runs", async () => {
  const folder = tempFolder();
  for (const run of ["a", "b"]) {
    const cache = new FileCache(folder, limits);
    for (let key = 0; key < 4; key++) await cache.set(run + key, bytes);
  }
  const later = new FileCache(folder, limits);
  expect(readdirSync(folder)).toHaveLength(3);
  expect([await later.get("a3"), await later.get("b3")]).toEqual([undefined, bytes]);
});

test("an old entry is not used", async () => {
  const cache = new FileCache(tempFolder(), { ...limits, maxAgeMs: -1000 });
  await cache.set("key", bytes);
  expect(await cache.get("key")).toBeUndefined();
});

test("a folder that cannot be made is an empty cache", async () => {
  const cache = new FileCache(join(tempFolder({ file: "" }), "file", "cache"), limits);
  await cache.set("key", bytes);
  expect(await cache.get("key")).toBeUndefined();
});
