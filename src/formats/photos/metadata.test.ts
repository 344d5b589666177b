import { join } from "node:path";
import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { readPhotoMetadata } from "./metadata.ts";
import { jpeg, list, pixels, xmp } from "./photos.testing.ts";

const CAPTION = 120;

test("each field comes from the sidecar, else XMP, else IPTC, else EXIF", async () => {
  const photo = await jpeg({
    xmp: xmp(list("dc:description", "embedded caption"), 'photoshop:Headline="embedded headline"'),
    iptc: [
      [105, "IPTC headline"],
      [110, "IPTC credit"],
      [80, "IPTC creator"],
      [90, "Lugo"],
      [101, "Spain"],
      [12, "IPTC:04001000:economy:agriculture:"],
    ],
    exif: { Artist: "EXIF creator", Copyright: "EXIF copyright" },
  });
  const sidecar = xmp(list("dc:description", "sidecar caption") + list("xmpRights:UsageTerms", "Editorial only"));
  expect(await readPhotoMetadata(join(tempFolder({ "a.jpg": photo, "a.xmp": sidecar }), "a.jpg"))).toMatchObject({
    caption: "sidecar caption",
    usageTerms: "Editorial only",
    headline: "embedded headline",
    credit: "IPTC credit",
    creator: ["IPTC creator"],
    place: "Lugo, Spain",
    topics: ["subj:04001000"],
    copyright: "EXIF copyright",
  });
});

test.each([
  ["leçon", "utf8"],
  ["leçon", "latin1"],
  ["1998", "utf8"],
] as const)("the IPTC caption %s in %s is read as written", async (caption, encoding) => {
  const photo = await jpeg({ iptc: [[CAPTION, Buffer.from(caption, encoding)]] });
  expect((await readPhotoMetadata(photo)).caption).toBe(caption);
});

test("an EXIF caption is read as UTF-8, unless the camera wrote it", async () => {
  const read = async (text: string) => readPhotoMetadata(await jpeg({ exif: { ImageDescription: text } }));
  const photo = await jpeg({ exif: { ImageDescription: "le##on" } });
  photo.write("ç", photo.indexOf("##"));
  expect((await readPhotoMetadata(photo)).caption).toBe("leçon");
  expect((await read("OLYMPUS DIGITAL CAMERA")).caption).toBeUndefined();
});

test.each(["garbage", "II*\0\xff\xff\xff\x7f"])("broken EXIF does not hide good XMP", async (exif) => {
  const photo = await jpeg({ exif: Buffer.from(exif, "latin1"), xmp: xmp(list("dc:description", "1998")) });
  expect((await readPhotoMetadata(photo)).caption).toBe("1998");
});

test("properties are known by namespace, and the default language is chosen", async () => {
  const body = `<o:description xmlns:o="urn:other">wrong</o:description>
    <d:description xmlns:d="http://purl.org/dc/elements/1.1/"><rdf:Alt>
    <rdf:li xml:lang="fr">Un pont</rdf:li><rdf:li xml:lang="x-default">A bridge</rdf:li></rdf:Alt></d:description>`;
  expect((await readPhotoMetadata(await jpeg({ xmp: xmp(body) }))).caption).toBe("A bridge");
});

test.each([
  ["19411007", "1941-10-07"],
  ["1941-10-07", "1941-10-07"],
  ["19411000", "1941-10"],
  ["19410000", "1941"],
  ["00000000", undefined],
])("the date %s is %s", async (written, date) => {
  expect((await readPhotoMetadata(await jpeg({ iptc: [[55, written]] }))).date).toBe(date);
});

test.each(["png", "webp", "tiff", "avif"] as const)(
  "metadata is found in a %s file and in its bytes",
  async (format) => {
    const size = format === "avif" ? 8 : 600;
    const noise = { type: "gaussian", mean: 128, sigma: 60 } as const;
    const bytes = await sharp({ create: { width: size, height: size, channels: 3, background: "grey", noise } })
      .withXmp(xmp(list("dc:subject", "señal", "road")))
      .withExif({ IFD0: { Artist: "Ana" } })
      .toFormat(format, { quality: 100 })
      .toBuffer();
    for (const photo of [bytes, join(tempFolder({ photo: bytes }), "photo")]) {
      const { keywords, creator } = await readPhotoMetadata(photo);
      // sharp writes no EXIF to a TIFF.
      expect([keywords, creator]).toEqual([["señal", "road"], format === "tiff" ? [] : ["Ana"]]);
    }
  },
);

test("a TIFF's caption and date are found through its directories", async () => {
  const exif = { IFD0: { ImageDescription: "A bridge" }, IFD2: { DateTimeOriginal: "1941:10:07 23:59:00" } };
  const block = (await sharp(await pixels().withExif(exif).jpeg().toBuffer()).metadata()).exif as Buffer;
  const photo = join(tempFolder({ "a.tif": block.subarray("Exif\0\0".length) }), "a.tif");
  expect(await readPhotoMetadata(photo)).toMatchObject({ caption: "A bridge", date: "1941-10-07" });
});

test("a damaged photo gives what is left, and never an error", async () => {
  const photos = [
    await jpeg({ xmp: xmp(list("dc:subject", "a")), iptc: [[CAPTION, "b"]], exif: { Artist: "c" } }),
    ...(await Promise.all(
      (["tiff", "png", "webp"] as const).map((format) =>
        pixels()
          .withXmp(xmp(list("dc:subject", "a")))
          .toFormat(format)
          .toBuffer(),
      ),
    )),
  ];
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 30 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...photos), changes, fc.nat(3000), async (whole, edits, length) => {
      const bytes = Buffer.from(whole);
      for (const [at, value] of edits) bytes[at % bytes.length] = value;
      const folder = tempFolder({ photo: bytes.subarray(0, length) });
      expect((await readPhotoMetadata(join(folder, "photo"))).keywords).toBeInstanceOf(Array);
    }),
    { seed: 1, numRuns: 150 },
  );
});
