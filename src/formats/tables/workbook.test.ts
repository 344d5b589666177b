import { randomBytes } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { read } from "../catalogue.testing.ts";
import { workbook } from "../samples.testing.ts";

const OFFERS = [
  ["id", "title"],
  [17, "Lamp"],
];

test("the sheet with the catalogue is found behind a cover, and under a title", async () => {
  const { sheet, items, notes } = await read(await workbook([["Price list"]], [["Spring"], [], ...OFFERS]));
  expect([sheet, items[0].id, items[0].row]).toEqual(["Sheet2", "17", 4]);
  expect(notes.join()).toContain("--sheet");
});

test("sheets that look alike need --sheet", async () => {
  const bytes = await workbook(OFFERS, [OFFERS[0], [18, "Mug"]]);
  await expect(read(bytes)).rejects.toThrow('"Sheet1", "Sheet2" look alike. Choose one with --sheet');
  expect((await read(bytes, { sheet: "sheet2" })).items[0].title).toBe("Mug");
});

test("dates, numbers and booleans become their usual text", async () => {
  const date = { value: new Date("1941-10-05T00:00:00Z"), format: "dd/mm/yyyy" };
  const { items } = await read(
    await workbook([
      ["title", "date", "price", "sold"],
      [1998, date, 19.99, true],
    ]),
  );
  expect(items[0].rows[0]).toEqual(["1998", "1941-10-05", "19.99", "TRUE"]);
});

test("a stray cell in the far corner is refused before the grid is built", async () => {
  const parts = unzipSync(await workbook(OFFERS));
  const far = '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row></sheetData>';
  const sheet = Buffer.from(Buffer.from(parts["xl/worksheets/sheet1.xml"]).toString().replace("</sheetData>", far));
  await expect(read(zipSync({ ...parts, "xl/worksheets/sheet1.xml": sheet }))).rejects.toThrow("stray cells");
});

test("a workbook that unzips past the limit is refused before it is unzipped", async () => {
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": randomBytes(600_000) }));
  zip.writeUInt32LE(500_000_000, zip.indexOf("PK\x01\x02") + 24);
  await expect(read(zip)).rejects.toThrow("unzips to over 400 million");
});

test("a cell that is merged down counts for each of its rows", async () => {
  const parts = unzipSync(await workbook([["title", "category"], ["Mug", "Kitchen"], ["Pan"], ["Lamp"]]));
  const merged = '</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>';
  const sheet = Buffer.from(Buffer.from(parts["xl/worksheets/sheet1.xml"]).toString().replace("</sheetData>", merged));
  const { items } = await read(zipSync({ ...parts, "xl/worksheets/sheet1.xml": sheet }));
  expect(items.map(({ labels }) => labels)).toEqual([["Kitchen"], ["Kitchen"], undefined]);
});
