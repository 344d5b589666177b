import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { readPhotoMetadata } from "./metadata.ts";
import { jpeg, list, topic, xmp } from "./photos.testing.ts";
import { writeSidecar } from "./sidecar.ts";
import { parseXmp } from "./xmp.ts";

const football = { id: "medtop:20001065", names: ["sport", "football"] };
const ships = { id: "medtop:20000340", names: ["transport", "ships"] };
const guess = (category: { names: string[] }) => ({ category, otherCategories: [], status: "suggested" as const });
const TOPIC_IDS = "Iptc4xmpExt:AboutCvTerm/Iptc4xmpExt:CvTermId";
const properties = (file: string) => parseXmp(readFileSync(file, "utf8")).properties;

async function photoWith(files: Record<string, string> = {}, embedded = list("dc:subject", "sport", "Lugo")) {
  const bytes = await jpeg({ xmp: xmp(embedded) });
  const folder = tempFolder({ "a.jpg": bytes, ...files });
  return { folder, bytes, photo: join(folder, "a.jpg") };
}

test("a new sidecar has the category beside the photo's own keywords and topics, and the photo is untouched", async () => {
  const { folder, bytes, photo } = await photoWith({}, list("dc:subject", "Lugo") + topic("20000001"));
  const written = properties(await writeSidecar(photo, guess(football)));
  expect(written.get("lr:hierarchicalSubject")).toEqual(["Lugo", "sport|football"]);
  expect(written.get(TOPIC_IDS)?.map((uri) => uri.slice(-19))).toEqual(["mediatopic/20000001", "mediatopic/20001065"]);
  expect([readdirSync(folder), readFileSync(photo)]).toEqual([["a.jpg", "a.jpg.xmp"], bytes]);
});

test("all else in an existing sidecar stays, and a later run replaces only the earlier guess", async () => {
  const foreign = '<!-- note --><o:Curve xmlns:o="urn:other" o:x="1&#10;2">a &amp; b&#xD;\u2028</o:Curve>';
  const { photo } = await photoWith({
    "a.xmp": xmp(foreign + list("lr:hierarchicalSubject", "Places|Lugo"), 'xmp:Rating="5"'),
  });
  await writeSidecar(photo, guess(football));
  const sidecar = await writeSidecar(photo, guess(ships));
  const text = readFileSync(sidecar, "utf8");
  expect(sidecar).toMatch(/a\.xmp$/);
  expect(text).toContain(foreign);
  expect(text).not.toMatch(/football|20001065/);
  expect(properties(sidecar).get("xmp:Rating")).toEqual(["5"]);
  expect(properties(sidecar).get("lr:hierarchicalSubject")).toEqual(["Places|Lugo", "transport|ships"]);
  expect(readFileSync(await writeSidecar(photo, guess(ships)), "utf8")).toBe(text);
});

test("a guess comes back neither as a label nor as text, even once a photo manager has flattened it", async () => {
  const { photo } = await photoWith();
  const sidecar = await writeSidecar(photo, guess(football));
  const flattened = `${list("dc:subject", "sport", "Lugo", "football")}</rdf:Description>`.replace(
    ">",
    ' xmlns:dc="http://purl.org/dc/elements/1.1/">',
  );
  writeFileSync(sidecar, readFileSync(sidecar, "utf8").replace("</rdf:Description>", flattened));
  const { topics, keywords, hierarchicalKeywords } = await readPhotoMetadata(photo);
  expect([topics, keywords, hierarchicalKeywords]).toEqual([[], ["sport", "Lugo"], ["sport", "Lugo"]]);
});

test("a person's choice comes back as a label, however often it is written", async () => {
  const { photo } = await photoWith();
  for (let run = 0; run < 2; run++) await writeSidecar(photo, { ...guess(football), status: "kept" });
  expect((await readPhotoMetadata(photo)).topics).toEqual([football.id]);
});

test("a guess does not remove a person's choice that an earlier run wrote", async () => {
  const { photo } = await photoWith();
  await writeSidecar(photo, { ...guess(football), status: "kept" });
  for (const category of [ships, football, ships]) await writeSidecar(photo, guess(category));
  expect((await readPhotoMetadata(photo)).topics).toEqual([football.id]);
});

test("two photos that share a sidecar each get their own", async () => {
  const shared = xmp(list("dc:description", "A ship"));
  const { folder, photo } = await photoWith({ "a.png": "", "a.xmp": shared });
  const own = await writeSidecar(photo, guess(ships));
  expect([own, properties(own).get("dc:description")]).toEqual([`${photo}.xmp`, ["A ship"]]);
  expect(readFileSync(join(folder, "a.xmp"), "utf8")).toBe(shared);
});

test.each(["<open", "<notes/>"])("the sidecar %s is not overwritten", async (content) => {
  const { folder, photo } = await photoWith({ "a.xmp": content });
  await expect(writeSidecar(photo, guess(ships))).rejects.toThrow("Mend or remove it");
  expect(readFileSync(join(folder, "a.xmp"), "utf8")).toBe(content);
});

test("a sidecar that is a link to the photo is refused", async () => {
  const { bytes, photo } = await photoWith();
  symlinkSync(photo, `${photo}.xmp`);
  await expect(writeSidecar(photo, guess(ships))).rejects.toMatchObject({ name: "InputError" });
  expect(readFileSync(photo)).toEqual(bytes);
});

test("any name stays text", async () => {
  const { photo } = await photoWith({}, "");
  const name = fc.stringMatching(/^[a-z<&"'][a-z<>&"' \]]*[é洗>]$/);
  await fc.assert(
    fc.asyncProperty(fc.array(name, { minLength: 1 }), async (names) => {
      const written = properties(await writeSidecar(photo, guess({ names })));
      expect(written.get("lr:hierarchicalSubject")).toEqual([names.join("|")]);
    }),
    { seed: 1, numRuns: 25 },
  );
});
