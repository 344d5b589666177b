import { expect, test } from "vitest";
import { wavePixels } from "../features.testing.ts";
import { gain } from "./filters.ts";
import { openGist } from "./gist.ts";

type Complex = [number, number];

/** The definition of the transform, one axis at a time. `sign` is -1 forwards and 1 backwards. */
function transform(square: Complex[][], sign: number): Complex[][] {
  const side = square.length;
  const turns = square.map((_, k) => [Math.cos((2 * Math.PI * k) / side), sign * Math.sin((2 * Math.PI * k) / side)]);
  const alongRows = (rows: Complex[][]) =>
    rows.map((_, k) =>
      rows.map((row): Complex => {
        let [re, im] = [0, 0];
        for (let n = 0; n < side; n++) {
          const turn = turns[(k * n) % side];
          re += row[n][0] * turn[0] - row[n][1] * turn[1];
          im += row[n][0] * turn[1] + row[n][1] * turn[0];
        }
        return [re, im];
      }),
    );
  return alongRows(alongRows(square));
}

function plainGist(pixels: Uint8Array, side: number) {
  const grey = (at: number) => 77 * pixels[3 * at] + 150 * pixels[3 * at + 1] + 29 * pixels[3 * at + 2];
  const axis = [...Array(side).keys()];
  const spectrum = transform(
    axis.map((y) => axis.map((x) => [grey(y * side + x), 0])),
    -1,
  );
  const frequency = (k: number) => (k < side / 2 ? k : k - side) / side;
  const means = new Array(480).fill(0);
  for (let band = 0; band < 30; band++) {
    const scale = Math.floor(band / 6);
    const filtered = spectrum.map((row, y) =>
      row.map((value, x) => value.map((part) => part * gain(scale, band % 6, frequency(x), frequency(y)))),
    );
    const response = transform(filtered, 1);
    const samples = axis.filter((at) => at % 2 ** scale === 0);
    for (const y of samples) {
      for (const x of samples) {
        const cell = 4 * Math.floor((4 * y) / side) + Math.floor((4 * x) / side);
        means[16 * band + cell] += Math.hypot(...response[y][x]) / (samples.length / 4) ** 2;
      }
    }
  }
  const total = means.reduce((sum, mean) => sum + mean);
  return means.map((mean) => Math.sqrt(mean / total));
}

test("the kernel agrees with plain TypeScript", () => {
  const describe = openGist(64);
  describe(wavePixels(64, 1));
  const found = describe(wavePixels(64));
  expect(found).toHaveLength(480);
  for (const [at, value] of plainGist(wavePixels(64), 64).entries()) expect(found[at]).toBeCloseTo(value, 5);
});

test.each([64, 128])(
  "upright stripes of 8 pixels in one cell peak at their scale, orientation and cell (%i)",
  (side) => {
    const pixels = Uint8Array.from({ length: side * side * 3 }, (_, at) => {
      const [x, y] = [Math.floor(at / 3) % side, Math.floor(at / 3 / side)];
      return x >= 0.75 * side && y >= side / 4 && y < side / 2 ? 128 + 100 * Math.sin((x * Math.PI) / 4) : 128;
    });
    const found = openGist(side)(pixels);
    expect(found.indexOf(Math.max(...found))).toBe(((1 * 6 + 0) * 4 + 1) * 4 + 3);
  },
);

test("a blank picture has no texture", () => {
  expect(openGist(64)(new Uint8Array(64 * 64 * 3).fill(200))).toEqual(new Float32Array(480));
});
