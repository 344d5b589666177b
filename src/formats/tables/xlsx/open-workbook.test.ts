import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { read } from "../../catalogue.testing.ts";
import { workbook } from "../../samples.testing.ts";
import { readTable } from "../open-table.ts";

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
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": Buffer.from("<workbook/>") }));
  zip.writeUInt32LE(500_000_000, zip.indexOf("PK\x01\x02") + 24);
  await expect(read(zip)).rejects.toThrow("unzips to over 400 million");
});

/** A workbook as other programs write it: with prefixes, absolute targets, and these strings, formats and rows. */
function byHand({ rows, strings = "", formats = [], settings = "" }) {
  const relation = (kind) => `<Relationship Id="${kind}" Type="http://x/${kind}" Target="/xl/${kind}.xml"/>`;
  const custom = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>`).join("");
  const styles = formats.map((_, at) => `<xf numFmtId="${164 + at}"/>`).join("");
  const parts = {
    "workbook.xml": `<x:workbook>${settings}<x:sheets><x:sheet name="A" rel:id="worksheet"/></x:sheets></x:workbook>`,
    "_rels/workbook.xml.rels": `<Relationships>${["worksheet", "sharedStrings", "styles"].map(relation)}</Relationships>`,
    "sharedStrings.xml": `<sst>${strings}</sst>`,
    "styles.xml": `<s><numFmts>${custom}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf/>${styles}</cellXfs></s>`,
    "worksheet.xml": `<x:worksheet><x:sheetData>${rows.map((row) => `<x:row>${row}</x:row>`).join("")}</x:sheetData></x:worksheet>`,
  };
  const bytes = zipSync(
    Object.fromEntries(Object.entries(parts).map(([name, xml]) => [`xl/${name}`, Buffer.from(xml)])),
  );
  return readTable({ name: "book.xlsx", bytes }, { headerless: true });
}

test("runs of text are joined without their pronunciation, formulas give their value, and errors are empty", async () => {
  const { rows } = await byHand({
    strings: "<si><r><t>東</t></r><r><t>京_x000A_</t></r><rPh><t>トウキョウ</t></rPh></si>",
    rows: [
      '<c t="s"><v>0</v></c><c t="e"><v>#N/A</v></c><c t="str"><f>A1</f><v>a &amp; b</v></c><c><v>19.989999999999998</v></c>',
      '<c r="C2" t="d"><v>1941-10-05T00:00:00Z</v></c>',
    ],
  });
  expect(rows).toEqual([
    ["東京\n", "", "a & b", "19.99"],
    ["", "", "1941-10-05", ""],
  ]);
});

test.each([
  ["[$-409]d\\-mmm\\-yy;@", "36526", "2000-01-01"],
  ["yyyy-mm-dd hh:mm:ss.000", "36526.416666666664", "2000-01-01T10:00:00"],
  ["h:mm AM/PM", "0.75", "18:00:00"],
  ['0.00 "days"', "36526", "36526"],
  ["[Red]General", "36526", "36526"],
  ["#,##0 USD", "36526", "36526"],
])("the format %s shows %s as %s", async (format, stored, shown) => {
  const { rows } = await byHand({ formats: [format], rows: [`<c s="1"><v>${stored}</v></c><c><v>7</v></c>`] });
  expect(rows).toEqual([[shown, "7"]]);
});

test("the dates of an old Mac's workbook count from 1904", async () => {
  const settings = '<x:workbookPr date1904="1"/>';
  const { rows } = await byHand({ settings, formats: ["d/m/y"], rows: ['<c s="1"><v>1</v></c>'] });
  expect(rows).toEqual([["1904-01-02"]]);
});

test("a cell that names a missing string is damage", async () => {
  await expect(byHand({ rows: ['<c t="s"><v>3</v></c>'] })).rejects.toThrow("it is damaged");
});

test("a cell that is merged down counts for each of its rows, across batches", async () => {
  const rows = Array.from({ length: 400 }, (_, at) => [`${at} ${"long ".repeat(200)}`]);
  const parts = unzipSync(await workbook([["title", "category"], ["Mug", "Kitchen"], ...rows]));
  const merged = '</sheetData><mergeCells><mergeCell ref="B2:B401"/></mergeCells>';
  const sheet = Buffer.from(Buffer.from(parts["xl/worksheets/sheet1.xml"]).toString().replace("</sheetData>", merged));
  const { items } = await read(zipSync({ ...parts, "xl/worksheets/sheet1.xml": sheet }));
  expect(items.map(({ labels }) => labels?.[0])).toEqual([...Array(400).fill("Kitchen"), undefined]);
});
