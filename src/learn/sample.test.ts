import { expect, test } from "vitest";
import { range } from "./random.testing.ts";
import { Sample, spread } from "./sample.ts";

function sampled(length, most) {
  const sample = new Sample(most);
  for (const at of range(length)) sample.add(() => at);
  return sample.values();
}

test("a spread takes the middle of each equal stretch, and all of a short list", () => {
  expect(spread(range(12), 4)).toEqual([1, 4, 7, 10]);
  expect(spread(range(3), 4)).toEqual([0, 1, 2]);
});

test("a short stream is kept whole", () => {
  expect(sampled(100, 100)).toEqual(range(100));
});

test("a long stream's sample is bounded, and even over its length and over a period in it", () => {
  const kept = sampled(50_000, 1000);
  expect(kept.length).toBeGreaterThan(490);
  expect(kept.length).toBeLessThanOrEqual(1000);
  for (const part of range(4)) {
    expect(kept.filter((at) => Math.floor(at / 12_500) === part).length / kept.length).toBeCloseTo(0.25, 1);
    expect(kept.filter((at) => at % 4 === part).length / kept.length).toBeCloseTo(0.25, 1);
  }
});
