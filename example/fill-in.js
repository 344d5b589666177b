// Stands in for the person who checks a sheet: `node fill-in.js SHEET.csv` fills correct_category from answers.csv.
import { readFileSync, writeFileSync } from "node:fs";
import Papa from "papaparse";

/** @param {string | URL} file */
function readRows(file) {
  return Papa.parse(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true }).data;
}

const sheet = process.argv[2];
const answers = new Map(readRows(new URL("answers.csv", import.meta.url)).map(({ id, category }) => [id, category]));
const rows = readRows(sheet).map((row) => ({ ...row, correct_category: answers.get(row.id) }));
writeFileSync(sheet, Papa.unparse(rows));
console.log(`Filled in ${rows.length} rows of ${sheet}.`);
