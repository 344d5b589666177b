import { expect, test } from "vitest";
import { Kernel } from "./kernel.ts";

test("an array survives the memory's growth, and a view of part of a buffer is copied as that part", () => {
  const kernel = new Kernel("whitening");
  const address = kernel.put(Int32Array.of(1, 2, 3, 4).subarray(1, 3));
  expect(kernel.reserve(1_000_001) % 64).toBe(0);
  expect([...kernel.view(Int32Array, address, 3)]).toEqual([2, 3, 0]);
});

test("a scope's memory is handed out again as zeros, even after a failure", () => {
  const kernel = new Kernel("whitening");
  let used: number | undefined;
  const fail = () => {
    used = kernel.put(new Uint8Array(100_000).fill(9));
    throw new Error("failed");
  };
  expect(() => kernel.scoped(fail)).toThrow("failed");
  expect(kernel.reserve(300_000)).toBe(used);
  expect(kernel.view(Uint8Array, used, 300_000).some(Boolean)).toBe(false);
});
