import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { read } from "../catalogue.testing.ts";

const CLEAN = 'id,title,category\n1,"Tazón, 30 cl",Home > Cups\n2,12" record,\n';
const ITEMS = [
  { id: "1", title: "Tazón, 30 cl", labels: ["Home > Cups"] },
  { id: "2", title: '12" record', labels: undefined },
];
const SEMICOLONS = 'id;title;category\n1;Tazón, 30 cl;Home > Cups\n2;"12"" record";\n';

describe("a file as people save it gives the clean file's items", () => {
  test.each(
    Object.entries({
      "a byte-order mark": `\ufeff${CLEAN}`,
      CRLF: CLEAN.replaceAll("\n", "\r\n"),
      "CR alone": CLEAN.replaceAll("\n", "\r"),
      "mixed line ends": CLEAN.replace("\n", "\r\n"),
      "no final line end": CLEAN.trimEnd(),
      semicolons: SEMICOLONS,
      bars: SEMICOLONS.replaceAll(";", "|"),
      "a sep= line": `sep=;\r\n${SEMICOLONS}`,
      "UTF-16 with tabs": Buffer.from(`\ufeff${SEMICOLONS.replaceAll(";", "\t")}`, "utf16le"),
      "big-endian UTF-16": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
      "blank rows": `\n,,\n${CLEAN.replace("\n2", "\n\n , ,\n2")}\n\n`,
      "a title above the header": `Offers, spring\n\n${SEMICOLONS}`,
      "notes above the header": `Products,,\nDate,2024-05-01,\n${CLEAN}`,
      "Spanish names": CLEAN.replace("id,title,category", "ID,Título,CATEGORÍA"),
      "spaces after separators": 'id, title, category\n1, "Tazón, 30 cl", Home > Cups\n2, 12" record, \n',
      "spaces after most separators": 'id, title, category\n1,"Tazón, 30 cl", Home > Cups\n2,12" record, \n',
      "a separator at the end of each row": CLEAN.replaceAll("\n", ",\n"),
      "a last cell left out": CLEAN.replace("record,", "record"),
      "#N/A for no category": CLEAN.replace("record,", "record,#N/A"),
    }),
  )("%s", async (_, content) => {
    expect((await read(content)).items).toMatchObject(ITEMS);
  });
});

test("a code page is not guessed: the message names the option, which then reads it", async () => {
  const bytes = Buffer.from("title\nTaz\xf3n 5 \x80\n", "latin1");
  await expect(read(bytes)).rejects.toThrow(/not UTF-8.*--encoding windows-1252/);
  expect((await read(bytes, { encoding: "windows-1252" })).items[0].title).toBe("Tazón 5 €");
  expect((await read(Buffer.from("title\n\x82\xa0\n", "latin1"), { encoding: "shift_jis" })).items[0].title).toBe("あ");
});

test("a byte that is not UTF-8 far down the file is an error too", async () => {
  await expect(read(Buffer.from(`title\n${"lamp\n".repeat(30_000)}Taz\xf3n\n`, "latin1"))).rejects.toThrow("not UTF-8");
});

test("HTML in a cell does not declare the file's encoding", async () => {
  expect((await read('title\n<meta charset="iso-8859-1">Tazón\n')).items[0].title).toBe("Tazón");
});

test("a tab-separated feed may start a cell with a bare quote", async () => {
  const { items } = await read('id\ttitle\n1\t"Best" mug\n2\tLamp\n');
  expect(items.map(({ title }) => title)).toEqual(['"Best" mug', "Lamp"]);
});

test("a category named like a column is not taken for the header", async () => {
  const { items } = await read("a,b\nx,Photo\ny,Lamp\n", { columns: { title: "a" } });
  expect(items.map(({ title }) => title)).toEqual(["x", "y"]);
});

test("rows are numbered as a spreadsheet shows them", async () => {
  const { items } = await read('Offers\nid,title\n1,"a\nb"\n\n2,c\n');
  expect(items.map(({ row }) => row)).toEqual([3, 5]);
});

describe("a broken file gets a message with its row", () => {
  const many = "0,lamp,A\n".repeat(20_000);
  test.each([
    ["a quote that is never closed", '1,a,A\n2,"b,B\n3,c,C\n', /row 3: a quote/],
    ["a quote that a later cell seems to close", '1,"a,A\n2,b,B\n3,"c",C\n', /row 2: a quote/],
    ["a quote that an inch mark seems to close", '1,"a,A\n2,b,B\n3,record 12",C\n', /row 2: a quote/],
    ["the same in the last two rows, with no line end", '1,"a,A\n2,record 12",B', /row 2: a quote/],
    ["an unclosed quote far down", `${many}1,"a,A\n${many}`, /row 20002: a quote/],
    ["too many cells", "1,a,A\n2,b, large,B\n", /row 3: it has 4 cells, but the header names 3/],
    ["too many cells in the first row", "1,a,b,A\n", /row 2: it has 4 cells/],
    ["too many cells in a row of column words", "1,a,A\n2,name,photo,label\n", /row 3: it has 4 cells/],
    ["a huge cell", `1,${"a".repeat(4_000_001)},A\n`, /row 2: a cell is over 4 million/],
    ["an endless row", `1,"${"a".repeat(17_000_000)}`, /row 2: the row is over 16 million/],
  ])("%s", async (_, rows, message) => {
    await expect(read(`id,title,category\n${rows}`)).rejects.toThrow(message);
  });
});

test.each([
  ["nothing", "", "is empty"],
  ["an old workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), "old .xls"],
  ["UTF-16 with no mark", Buffer.from("id,title\n", "utf16le"), "UTF-16"],
  ["gzip cut short", gzipSync(CLEAN).subarray(0, 30), "cut short"],
  ["gzip that expands without end", gzipSync(`title\n${`${" ".repeat(9999)}\n`.repeat(7000)}`), "200 times"],
])("%s is refused with its cause", async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});
