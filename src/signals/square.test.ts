import fc from "fast-check";
import { expect, test } from "vitest";
import { wavePixels } from "./features.testing.ts";
import { toSquare } from "./square.ts";

function weights(inputs: number, side: number, output: number) {
  const raw = Array.from({ length: inputs }, (_, input) => {
    const d = Math.abs(input + 0.5 - ((output + 0.5) * inputs) / side) / Math.max(1, inputs / side);
    if (d >= 2) return 0;
    return d < 1 ? 1.5 * d ** 3 - 2.5 * d ** 2 + 1 : -0.5 * d ** 3 + 2.5 * d ** 2 - 4 * d + 2;
  });
  return raw.map((weight) => weight / raw.reduce((sum, other) => sum + other));
}

test("the kernel agrees with a plain bicubic resize, at any size", () => {
  const length = (max: number) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(length(40), length(40), length(12), (width, height, side) => {
      // Only the first pixel is black, so there is no border.
      const pixels = Uint8Array.from({ length: 3 * width * height }, (_, at) =>
        at < 3 ? 0 : 30 + ((at * at * 37) % 226),
      );
      for (const [at, found] of toSquare(pixels, width, height, side).entries()) {
        const across = weights(width, side, Math.floor(at / 3) % side);
        let sum = 0;
        for (const [y, down] of weights(height, side, Math.floor(at / 3 / side)).entries()) {
          for (const [x, weight] of across.entries()) sum += down * weight * pixels[3 * (y * width + x) + (at % 3)];
        }
        expect(Math.abs(found - Math.min(255, Math.max(0, sum)))).toBeLessThan(0.51);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a subject gives the same square whatever its margins", () => {
  const subject = wavePixels(20);
  const page = Uint8Array.from({ length: 3 * 61 * 45 }, (_, at) => 255 - (at % 7));
  for (let y = 0; y < 20; y++) page.set(subject.subarray(60 * y, 60 * (y + 1)), 3 * ((y + 4) * 61 + 30));
  expect(toSquare(page, 61, 45, 20)).toEqual(subject);
});

test("a blank picture stays blank", () => {
  expect(toSquare(new Uint8Array(3 * 30 * 50).fill(77), 30, 50, 14)).toEqual(new Uint8Array(3 * 14 * 14).fill(77));
});
