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
      (await sharp(preview).extract(quarter).raw().toBuffer()).some((value) => Math.abs(value - 128) > 25),
    ),
  );
}

test.each([
  ["large", 3000, 1200, 4],
  ["large", 500, 500, 4],
  ["small", 3000, 400, 0],
  ["small", 450, 400, 1],
  ["small", 150, 150, 1],
])("a %s preview of %i pixels has %i, and a watermark in %i quarters", async (size, original, width, marked) => {
  const preview = await renderPreview(await grey(original, Math.round(original * 0.7)).toBuffer(), size, "A & <B>");
  expect((await sharp(preview).metadata()).width).toBe(width);
  expect((await marks(preview)).filter(Boolean)).toHaveLength(marked);
});

test("a preview is upright, and drops the original's metadata", async () => {
  const original = await grey(1600, 800)
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: "Ada" } })
    .toBuffer();
  const { width, height, exif } = await sharp(await renderPreview(original, "large", "Archive")).metadata();
  expect({ width, height, exif }).toEqual({ width: 600, height: 1200, exif: undefined });
});
