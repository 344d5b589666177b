import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { audit } from "./audit.ts";
import { loadCertificate } from "./certificate-file.ts";
import { certify } from "./certify.ts";

const PATHS = ["Home > Lamps", "Home > Rugs", "Men > Shoes", "Women > Shoes", "Toys > Outdoor > Kites"];

const read = (file) => Papa.parse(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true }).data;
const write = (file, rows, config = {}) => writeFileSync(file, Papa.unparse(rows, config));

function sortedRows(count, change = (_at) => ({})) {
  return Array.from({ length: count }, (_, at) => ({
    id: `00${at}`,
    title: `Offer ${at}`,
    predicted_category: PATHS[at % PATHS.length],
    confidence: "0.9900",
    status: "suggested",
    review_reason: "",
    alternatives: "",
    ...change(at),
  }));
}

async function audited(rows = sortedRows(1500), options = {}) {
  const folder = tempFolder();
  const [sorted, sample, output] = ["sorted.csv", "sample.csv", "out.csv"].map((name) => join(folder, name));
  write(sorted, rows);
  await audit(sorted, { output: sample, ...options });
  const fill = (answer = (row, _draw) => row.predicted_category) => {
    const filled = read(sample).map((row, draw) => ({ ...row, correct_category: answer(row, draw) }));
    write(sample, filled);
    return filled;
  };
  return {
    folder,
    sorted,
    sample,
    output,
    fill,
    run: (more = {}) => certify(sorted, { audit: sample, output, ...more }),
  };
}

/** Types this for one row that was guessed `path`, and gives that row as it comes out. */
async function answering(path, cell, options = {}) {
  const { fill, run, output, sample } = await audited();
  const { id } = read(sample).find((row) => row.predicted_category === path);
  fill((row) => (row.id === id ? cell : "ok"));
  const summary = await run(options);
  return { ...summary, row: read(output).find((row) => row.id === id) };
}

test("answers become kept, the rest accepted, and the certificate is written beside the output", async () => {
  const { fill, run, output, folder } = await audited();
  const sample = fill((row, draw) => (draw === 0 ? "Garden > Hoses" : row.predicted_category));
  expect(await run()).toMatchObject({ items: 1500, statuses: { kept: 300, accepted: 1200, suggested: 0, review: 0 } });
  const rows = read(output);
  expect(rows.map(({ id }) => id)).toEqual(sortedRows(1500).map(({ id }) => id));
  expect(rows.find(({ id }) => id === sample[0].id)).toMatchObject({
    status: "kept",
    predicted_category: "Garden > Hoses",
  });
  expect(await loadCertificate(join(folder, "out.certificate.json"))).toMatchObject({
    checked: 300,
    wrong: 1,
    accepted: 1200,
  });
});

test("kept, accepted, empty and unfamiliar rows are never drawn, and never change", async () => {
  const closed = [
    { status: "kept" },
    { status: "accepted" },
    { status: "review", review_reason: "unfamiliar" },
    { status: "review", review_reason: "empty", predicted_category: "" },
  ];
  const { fill, run } = await audited(sortedRows(2000, (at) => closed[at % 10]));
  expect(fill().filter(({ id }) => Number(id) % 10 < 4)).toEqual([]);
  expect((await run()).statuses).toEqual({ kept: 500, accepted: 1100, suggested: 0, review: 400 });
});

test.each([
  ["home>lamps", "Home > Lamps", 0],
  [" LAMPS ", "Home > Lamps", 0],
  ["Home / Lamps", "Home > Lamps", 0],
  ["Yes.", "Home > Lamps", 0],
  ["✔️", "Home > Lamps", 0],
  ["Rugs | Lamps", "Home > Rugs", 0],
  ["Home > Rugs (0.31)", "Home > Rugs", 1],
  ["outdoor > kites", "Toys > Outdoor > Kites", 1],
  ["home", "Home", 1],
])("the answer %j to the guess Home > Lamps keeps %j", async (cell, predicted_category, wrong) => {
  expect(await answering("Home > Lamps", cell)).toMatchObject({
    row: { status: "kept", predicted_category },
    certificate: { checked: 300, wrong },
  });
});

test("a bare no goes to review, and a question mark is a skipped row", async () => {
  expect(await answering("Home > Lamps", "no")).toMatchObject({ row: { status: "review" }, certificate: { wrong: 1 } });
  expect(await answering("Home > Lamps", "?")).toMatchObject({
    row: { status: "suggested" },
    certificate: { skipped: 1 },
  });
});

test("an answer that could mean two things is refused with its row", async () => {
  await expect(answering("Men > Shoes", "Shoes")).rejects.toThrow(
    /row \d+: .*"(Wom|M)en > Shoes" or "(Wom|M)en > Shoes"/,
  );
  await expect(answering("Men > Shoes", "x")).rejects.toThrow(/row \d+: "x" could mean right or wrong/);
});

test("a misspelt answer is named, and is an error with a taxonomy", async () => {
  expect((await answering("Home > Lamps", "Lmaps")).notes[0]).toContain('Did you mean "Home > Lamps"?');
  const taxonomy = join(tempFolder({ "taxonomy.txt": PATHS.join("\n") }), "taxonomy.txt");
  await expect(answering("Home > Lamps", "Lmaps", { taxonomy })).rejects.toThrow('Did you mean "Home > Lamps"?');
});

test("an id names its category", async () => {
  const { fill, run } = await audited(sortedRows(1500, (at) => ({ predicted_category_id: `${at % PATHS.length}` })));
  fill((row, draw) => (draw === 0 ? `${(Number(row.predicted_category_id) + 1) % 5}` : row.predicted_category_id));
  expect((await run()).certificate).toMatchObject({ checked: 300, wrong: 1 });
});

test("a sample that a spreadsheet sorted, mangled and split gives the same result", async () => {
  const { fill, run, output, sample, folder } = await audited();
  const rows = fill((row, draw) => (draw % 100 === 0 ? "Garden" : row.predicted_category));
  await run();
  const clean = readFileSync(output, "utf8");
  const mangled = rows.map((row) => ({ note: "", ...row, id: Number(row.id), confidence: "0,99" })).reverse();
  write(sample, mangled.slice(0, 200), { delimiter: ";" });
  write(join(folder, "rest.csv"), mangled.slice(150));
  await run({ audit: [sample, join(folder, "rest.csv")] });
  expect(readFileSync(output, "utf8")).toBe(clean);
});

test("a sorted file may be reordered, but one from another run is refused", async () => {
  const { fill, run, sorted } = await audited();
  fill();
  write(sorted, sortedRows(1500, () => ({ confidence: "0.99" })).reverse());
  expect((await run()).statuses.accepted).toBe(1200);
  for (const change of [{ confidence: "0.98" }, { predicted_category: "Home > Rugs" }, { title: "New" }]) {
    write(
      sorted,
      sortedRows(1500, (at) => (at === 700 ? change : {})),
    );
    await expect(run()).rejects.toThrow("drawn from another file or another run");
  }
});

test("deleting the wrong rows, adding rows by hand, or pooling two draws certifies nothing", async () => {
  const { fill, run, sample, sorted, folder } = await audited();
  const rows = fill();
  write(
    sample,
    rows.filter((_, draw) => draw % 10 > 0),
  );
  expect((await run()).certificate).toMatchObject({ accepted: 0, skipped: 30 });
  write(sample, [...rows, { ...rows[0], audit_ticket: "" }]);
  await expect(run()).rejects.toThrow("row 302: this row has an answer but no");
  write(sample, [...rows, { ...rows[0], correct_category: "Garden" }]);
  await expect(run()).rejects.toThrow("this item has another answer");
  write(sample, rows);
  await audit(sorted, { output: join(folder, "other.csv"), seed: 2 });
  await expect(run({ audit: [sample, join(folder, "other.csv")] })).rejects.toThrow("from another audit");
});

test("a larger size extends the audit and carries its answers over; another seed loses none", async () => {
  const { fill, sample, sorted, folder } = await audited(undefined, { seed: 7, size: 100 });
  const first = fill();
  expect(await audit(sorted, { output: sample, size: 300 })).toMatchObject({ seed: 7, size: 300, answered: 100 });
  expect(read(sample).slice(0, 100)).toEqual(first);
  const second = fill();
  expect(await audit(sorted, { output: sample, seed: 8 })).toMatchObject({ answered: 0 });
  expect(read(join(folder, "sample.earlier-2.csv"))).toEqual(second);
});

test("answers that Excel saved in a code page are carried over, given its name", async () => {
  const { fill, sample, sorted } = await audited(undefined, { size: 50 });
  fill(() => "Hogar > Lámparas");
  writeFileSync(sample, Buffer.from(readFileSync(sample, "utf8"), "latin1"));
  expect(await audit(sorted, { output: sample, size: 80, encoding: "windows-1252" })).toMatchObject({ answered: 50 });
  expect(read(sample)[0].correct_category).toBe("Hogar > Lámparas");
});

test("the code page of a sample is not applied to the sorted file", async () => {
  const { fill, sample, run, output } = await audited(sortedRows(1500, (at) => ({ title: `Lámpara ${at}` })));
  fill();
  writeFileSync(sample, Buffer.from(readFileSync(sample, "utf8"), "latin1"));
  expect((await run({ encoding: "windows-1252" })).statuses.accepted).toBe(1200);
  expect(read(output)[0].title).toBe("Lámpara 0");
});

test("a sorted file that was saved in a code page is refused, with the one remedy that works", async () => {
  const { fill, sorted, run } = await audited(sortedRows(1500, (at) => ({ title: `Lámpara ${at}` })));
  fill();
  writeFileSync(sorted, Buffer.from(readFileSync(sorted, "utf8"), "latin1"));
  await expect(run({ encoding: "windows-1252" })).rejects.toThrow(/Save it as UTF-8 \("CSV UTF-8" in Excel\)\.$/);
});

test("a sheet that cannot be read is copied aside, whatever its name, and an empty file is not", async () => {
  const { sorted, folder } = await audited();
  for (const [name, content, copied] of [
    ["correct_category", 'title,correct_category\n"open,ok\n', true],
    ["empty", "", false],
  ]) {
    writeFileSync(join(folder, `${name}.csv`), content);
    await audit(sorted, { output: join(folder, `${name}.csv`) });
    expect(existsSync(join(folder, `${name}.earlier-1.csv`))).toBe(copied);
  }
});

test("no item is accepted when the certificate could not be written", async () => {
  const { fill, run, output, folder } = await audited();
  fill();
  await expect(run({ certificate: join(folder, "missing/certificate.json") })).rejects.toThrow("folder does not exist");
  expect(existsSync(output)).toBe(false);
});

test("the copies of a corrected guess go to review", async () => {
  const rows = sortedRows(1500, (at) => (at % 100 === 0 ? { title: "Night light" } : {}));
  const { fill, run, output } = await audited(rows);
  fill((row) => (row.title === "Night light" ? "Toys" : "ok"));
  await run();
  const copies = read(output).filter(({ title }) => title === "Night light");
  expect(new Set(copies.map(({ status }) => status))).toEqual(new Set(["kept", "review"]));
});

test("variants are asked about once, and share their product's status", async () => {
  const rows = sortedRows(1200).flatMap((row) =>
    ["S", "M"].map((size) => ({ item_group_id: row.id, ...row, id: row.id + size })),
  );
  const { fill, run, output } = await audited(rows);
  expect(new Set(fill().map((row) => row.item_group_id)).size).toBe(300);
  expect(await run()).toMatchObject({ items: 1200, statuses: { kept: 300, accepted: 900 } });
  expect(read(output).filter(({ status }) => status === "kept")).toHaveLength(600);
});

test("an item torn between siblings gets their parent as its safe category", async () => {
  const torn = { predicted_category: "Home > Lamps", confidence: "0.5", status: "review", review_reason: "unsure" };
  const rows = sortedRows(2000, (at) => (at % 2 ? { ...torn, alternatives: "Home > Rugs (0.48)" } : {}));
  const { fill, run, output } = await audited(rows);
  fill((row) => (Number(row.id) % 4 === 1 ? "Home > Rugs" : "ok"));
  await run();
  const open = read(output).filter(({ id, status }) => Number(id) % 2 && status === "review");
  expect(open.length).toBeGreaterThan(750);
  expect(new Set(open.map((row) => row.safe_category))).toEqual(new Set(["Home"]));
});

test("no input is overwritten", async () => {
  const { run, sorted, sample } = await audited();
  await expect(audit(sorted, { output: sorted })).rejects.toThrow("also an input");
  await expect(run({ output: sample })).rejects.toThrow("also an input");
  await expect(run({ certificate: sorted })).rejects.toThrow("also an input");
});

const shopRows = (change) =>
  sortedRows(30, change).map((row) => ({
    Handle: row.id,
    Vendor: "Alder",
    "Product Category": "",
    Type: "Sale",
    ...row,
  }));

async function imported(rows, options) {
  const { fill, run, output } = await audited(rows);
  fill(() => "ok");
  await run({ for: "shopify", ...options });
  return Object.keys(read(output)[0]).at(-1);
}

test("--for writes the shop's own categories to its own field, and Shopify's to theirs", async () => {
  expect(await imported(shopRows())).toBe("Type");
  const id = (at) => ({ predicted_category_id: `gid://shopify/TaxonomyCategory/hg-${at % PATHS.length}` });
  expect(await imported(shopRows(id))).toBe("Product Category");
});

test.each([{ predicted_category_id: "594" }, { predicted_category: "Home & Garden > Lighting" }])(
  "--for asks where categories go that may be a standard's: %j",
  async (cells) => {
    const rows = shopRows(() => cells);
    await expect(imported(rows)).rejects.toThrow("Give the --taxonomy");
    expect(await imported(rows, { toColumn: "Theme" })).toBe("Theme");
  },
);

test("--for xmp writes sidecars for the photos in --images, and nowhere else", async () => {
  const folder = tempFolder({ "archive/a.jpg": "", "b.jpg": "" });
  const { fill, run } = await audited(sortedRows(2, (at) => ({ image: ["a.jpg", "../b.jpg"][at] })));
  fill(() => "ok");
  const { notes } = await run({ for: "xmp", output: undefined, images: join(folder, "archive") });
  expect(readFileSync(join(folder, "archive/a.jpg.xmp"), "utf8")).toContain("Home|Lamps");
  expect(existsSync(join(folder, "b.jpg.xmp"))).toBe(false);
  expect(notes.join()).toContain("b.jpg: this is not a photo in");
});
