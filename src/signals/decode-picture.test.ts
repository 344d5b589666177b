import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { packageFile } from "../io/package-file.ts";
import { decodePicture, pictureProblem } from "./decode-picture.ts";
import { encodeAsSquares } from "./encode-files.ts";

const RED = [200, 30, 30];
const BLUE = [60, 100, 170];
const HEIC = readFileSync(packageFile("test/fixtures/flag.heic"));

/** 64 by 32, red on the left and blue on the right, as the HEIC fixture is. */
function flag() {
  const pixels = Uint8Array.from({ length: 64 * 32 * 3 }, (_, at) => (at % 192 < 96 ? RED : BLUE)[at % 3]);
  return sharp(pixels, { raw: { width: 64, height: 32, channels: 3 } });
}

async function expectHalves(file: Uint8Array, left: number[], right: number[]) {
  const [square] = await encodeAsSquares([file], 16, (squares) => squares.map((bytes) => Float32Array.from(bytes)));
  const { data, info } = await (await decodePicture(file))
    .toColourspace("srgb")
    .raw()
    .toBuffer({ resolveWithObject: true });
  expect(square).toHaveLength(16 * 16 * 3);
  expect(info).toMatchObject({ width: 64, height: 32, channels: 3 });
  const found = [...data.subarray(24, 27), ...data.subarray(168, 171)];
  for (const [at, value] of [...left, ...right].entries()) expect(Math.abs(found[at] - value)).toBeLessThan(30);
}

test.each(["jpeg", "png", "webp", "avif", "gif", "tiff"])("%s is read", async (format) => {
  await expectHalves(await flag().toFormat(format).toBuffer(), RED, BLUE);
});

test("HEIC is read", () => expectHalves(HEIC, RED, BLUE));

test("16 bits, grey and CMYK keep their colours", async () => {
  await expectHalves(await flag().toColourspace("rgb16").png().toBuffer(), RED, BLUE);
  await expectHalves(await flag().toColourspace("b-w").jpeg().toBuffer(), [100, 100, 100], [100, 100, 100]);
  await expectHalves(await flag().withIccProfile("cmyk").toColourspace("cmyk").jpeg().toBuffer(), RED, BLUE);
});

test("a JPEG with an EXIF rotation is upright", async () => {
  const sideways = await flag().rotate(270).png().toBuffer();
  await expectHalves(await sharp(sideways).withMetadata({ orientation: 6 }).jpeg().toBuffer(), RED, BLUE);
});

test("dark lines on a transparent ground lie on white", async () => {
  const black = Uint8Array.from({ length: 64 * 32 * 4 }, (_, at) => (at % 4 === 3 && at % 256 < 128 ? 255 : 0));
  const drawing = sharp(black, { raw: { width: 64, height: 32, channels: 4 } });
  for (const space of ["srgb", "b-w", "rgb16", "grey16"]) {
    await expectHalves(await drawing.clone().toColourspace(space).png().toBuffer(), [0, 0, 0], [255, 255, 255]);
  }
});

test("a file that claims too many pixels is refused by its header", async () => {
  const jpeg = await flag().jpeg().toBuffer();
  const sizes = jpeg.indexOf(Buffer.of(0xff, 0xc0)) + 5;
  jpeg.writeUInt16BE(30_000, sizes);
  jpeg.writeUInt16BE(30_000, sizes + 2);
  expect(await encodeAsSquares([jpeg], 16, () => [])).toEqual(["it has more than 250 megapixels"]);
});

test("SVG is refused, even dressed as HEIC", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  for (const text of [svg, `<!--ftyp-->${svg}`])
    await expect(decodePicture(Buffer.from(text))).rejects.toThrow("not a JPEG");
});

test("a damaged HEIC writes nothing to standard output", async () => {
  const log = vi.spyOn(console, "log");
  const damaged = Buffer.from(HEIC).fill(0xff, HEIC.indexOf("mdat") + 4);
  expect(await decodePicture(damaged).catch(pictureProblem)).toBe("it is damaged or cut short");
  expect(log).not.toHaveBeenCalled();
});
