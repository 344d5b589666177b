import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { Taxonomy } from "../../catalog/taxonomy.ts";
import { readItems } from "../open-catalogue.ts";
import { openPhotoFolder } from "./folder.ts";
import { jpeg, list, topic, xmp } from "./photos.testing.ts";

const taxonomy = new Taxonomy({
  entries: [
    { id: "medtop:15000000", names: ["sport"], aliases: ["subj:15000000"] },
    { id: "medtop:20001065", names: ["sport", "football"] },
  ],
});

async function archive() {
  return tempFolder({
    "1941/b.JPG": await jpeg({
      xmp: xmp(list("dc:description", "A goal") + topic("20001065")),
      iptc: [[12, "15000000"]],
    }),
    "a.jpg": await jpeg({
      xmp: xmp(list("dc:description", "A ship") + list("dc:title", "Launch")),
      iptc: [[25, "sea"]],
    }),
    "a.jpg.xmp": "<broken",
    "c.png": "not a picture",
    "notes.txt": "",
    "._a.jpg": "",
  });
}

test("every photo is an item, in the order of their paths, and the notes name what was passed over", async () => {
  const folder = await archive();
  const catalogue = await openPhotoFolder(folder, { taxonomy });
  const items = await readItems(catalogue);
  expect(items).toMatchObject([
    { id: "1941/b.JPG", title: "A goal", labels: ["medtop:20001065", "medtop:15000000"] },
    { id: "a.jpg", title: "Launch", description: "A ship", facts: { keywords: "sea" }, picture: join(folder, "a.jpg") },
    { id: "c.png", title: "", labels: undefined },
  ]);
  expect(items.map(({ rows }) => rows[0].length)).toEqual(items.map(() => catalogue.header.length));
  expect(catalogue.notes.join()).toMatch(/notes\.txt.*a\.jpg\.xmp: the sidecar is not valid XML/);
});

test("without a taxonomy only Media Topics are labels, and none is when labels are ignored", async () => {
  const folder = await archive();
  expect((await readItems(await openPhotoFolder(folder)))[0].labels).toEqual(["medtop:20001065"]);
  expect((await readItems(await openPhotoFolder(folder, { taxonomy, ignoreLabels: true })))[0].labels).toBeUndefined();
});

test("a folder with no photo is refused", async () => {
  await expect(openPhotoFolder(tempFolder({ "a.csv": "" }))).rejects.toThrow("holds no JPEG");
});
