import sharp from "sharp";
import { expect, test } from "vitest";
import { renderPreview } from "./previews.ts";

const grey = (width, height) => sharp({ create: { width, height, channels: 3, background: "#808080" } }).jpeg();

/** For each quarter of the picture, whether anything stands out from the grey. */
async function marks(preview) {
  const { width, height } = await sharp(preview).metadata();
  const quarters = [0, 1, 2, 3].map((at) => ({
    left: (at % 2) * (width >> 1),
    top: (at >> 1) * (height >> 1),
    width: width >> 1,
    height: height >> 1,
  }));
  return Promise.all(
    quarters.map(async (quarter) =>
      (await sharp(preview).extract(quarter).raw().toBuffer()).some((value) => value > 160),
    ),
  );
}

test.each([
  ["large", 3000, 1200, true],
  ["large", 500, 500, true],
  ["small", 3000, 400, false],
  ["small", 450, 400, true],
  ["small", 150, 150, true],
])("a %s preview of %i pixels has %i, and a watermark all over: %s", async (size, original, width, marked) => {
  const preview = await renderPreview(await grey(original, Math.round(original * 0.7)).toBuffer(), size, "A & <B>");
  expect((await sharp(preview).metadata()).width).toBe(width);
  expect(await marks(preview)).toEqual([marked, marked, marked, marked]);
});

test("a preview is upright, and drops the original's metadata", async () => {
  const original = await grey(1600, 800)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: "Ada" } })
    .toBuffer();
  const { width, height, exif } = await sharp(await renderPreview(original, "large", "Archive")).metadata();
  expect({ width, height, exif }).toEqual({ width: 600, height: 1200, exif: undefined });
});
