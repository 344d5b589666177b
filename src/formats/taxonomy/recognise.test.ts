import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { recogniseTaxonomy } from "./recognise.ts";
import { SAMPLES } from "./samples.testing.ts";

const recognise = (content: string, name = "file") => recogniseTaxonomy(join(tempFolder({ [name]: content }), name));

test.each(SAMPLES)("$name is known for a taxonomy", async ({ text }) => {
  expect((await recognise(text))?.taxonomy.categories).toHaveLength(5);
});

test.each([
  "id,title,category\n1,Red lamp,Home > Lamps\n2,Blue cup,Home > Cups",
  "id,name,description,parent_id,price\n1,Red lamp,Bright,,5",
  "caption,category\nA lamp,Home > Lamps\nA cup,Home > Cups",
  'Handle,Title,Body\nlamp,Lamp,"<ul>\n</ul>",x',
  "Red lamp\nBlue cup",
  '<rss version="2.0"><channel/></rss>',
  '{"title": "Red lamp"}',
])("%j is left to the catalogue reader", async (text) => expect(await recognise(text)).toBeUndefined());

test("bare names are a taxonomy when the file's name says so", async () => {
  expect((await recognise("Lamps\nCups", "taxonomy.txt"))?.format).toBe("paths");
});
