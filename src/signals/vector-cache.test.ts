import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { VectorCache } from "./vector-cache.ts";

const vector = (value: number) => new Float32Array(1000).fill(value);

test("one connection reads what another stored", () => {
  const file = join(tempFolder(), "vectors");
  const [writer, reader] = [new VectorCache(file), new VectorCache(file)];
  writer.set([["a", vector(1).subarray(3, 5)]]);
  expect(reader.get("a")).toEqual(Float32Array.of(1, 1));
  expect(reader.get("b")).toBeUndefined();
});

test("past its size, the oldest vectors go", () => {
  const cache = new VectorCache(join(tempFolder(), "vectors"), 400_000);
  const keys = Array.from({ length: 500 }, (_, at) => `key ${at}`);
  for (const [at, key] of keys.entries()) cache.set([[key, vector(at)]]);
  const kept = keys.filter((key) => cache.get(key));
  expect(kept.length).toBeGreaterThan(50);
  expect(kept.length).toBeLessThanOrEqual(100);
  expect(kept).toEqual(keys.slice(-kept.length));
});

test("a damaged cache is started afresh, and one that cannot be made is done without", () => {
  const file = join(tempFolder({ vectors: "rubbish ".repeat(1000) }), "vectors");
  expect(new VectorCache(file).get("a")).toBeUndefined();
  const fresh = new VectorCache(file);
  fresh.set([["a", vector(1)]]);
  expect(fresh.get("a")).toEqual(vector(1));

  const impossible = new VectorCache(join(file, "below a file"));
  impossible.set([["a", vector(1)]]);
  expect(impossible.get("a")).toBeUndefined();
});
