// node bare-parser.js PARSER FILE runs only that parser over the file, and prints how many rows it found.
import { createReadStream } from "node:fs";

const [reader, file] = process.argv.slice(2);
const text = () => createReadStream(file, { encoding: "utf8", highWaterMark: 128 * 1024 });
let rows = 0;

async function delimited(delimiter) {
  const { default: Papa } = await import("papaparse");
  const chunk = ({ data }) => {
    rows += data.length;
  };
  await new Promise((complete, error) => Papa.parse(text(), { delimiter, chunk, complete, error }));
  rows--;
}

async function elements(pieces, tag, otherTag) {
  const parser = new (await import("saxes")).SaxesParser();
  parser.on("text", () => {});
  parser.on("closetag", ({ name }) => {
    if (name === tag || name === otherTag) rows++;
  });
  for await (const piece of pieces) parser.write(piece);
  parser.close();
}

const readers = {
  csv: () => delimited(","),
  tsv: () => delimited("\t"),
  async jsonl() {
    let rest = "";
    for await (const piece of text()) {
      const lines = (rest + piece).split("\n");
      rest = lines.pop();
      for (const line of lines) if (JSON.parse(line)) rows++;
    }
  },
  xml: () => elements(text(), "item", "entry"),
  async xlsx() {
    const zip = await (await import("yauzl")).openPromise(file);
    for await (const entry of zip.eachEntry()) {
      if (!entry.fileName.startsWith("xl/worksheets/")) continue;
      await elements((await zip.openReadStreamPromise(entry)).setEncoding("utf8"), "row");
    }
    rows--;
  },
};

await readers[reader]();
console.log(JSON.stringify({ rows }));
