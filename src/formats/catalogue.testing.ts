import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { looseCategory, splitPath, Taxonomy } from "../catalog/taxonomy.ts";
import { openCatalogue, readItems } from "./open-catalogue.ts";
import { openSortedOutput } from "./sorted.ts";

export const source = (content, name = "offers.csv") => ({ name, bytes: Buffer.from(content) });

export async function read(content, options = {}) {
  const catalogue = await openCatalogue(source(content), options);
  return { ...catalogue, items: await readItems(catalogue) };
}

/** Paths, each with `id = ` before it where it has one. */
export function taxonomyOf(lines, data = {}) {
  const entries = lines
    .map((line) => line.split(" = ").reverse())
    .map(([path, id]) => ({ id, names: splitPath(path) }));
  return new Taxonomy({ entries, ...data });
}

export function result(category, status = "suggested", more = {}) {
  return {
    category: typeof category === "string" ? looseCategory(category) : category,
    confidence: status === "kept" ? 1 : 0.9,
    status,
    reviewReason: status === "review" ? "unsure" : undefined,
    alternatives: [],
    otherCategories: [],
    signals: [],
    ...more,
  };
}

/** Reads the content, gives each item the result that `decide` returns, and writes the output. */
export async function sort(content, decide, { output = "out.csv", ...options } = {}) {
  const catalogue = await openCatalogue(source(content), options);
  const path = join(tempFolder(), output);
  const sorted = await openSortedOutput(catalogue, { ...options, output: path });
  onTestFinished(sorted.abort);
  let index = 0;
  for await (const items of catalogue.batches())
    await sorted.write(
      items,
      items.map((item) => decide(item, index++)),
    );
  const notes = await sorted.close();
  const bytes = readFileSync(path);
  return { path, notes, bytes, text: bytes.toString() };
}

export const csv = (rows, separator = ",") =>
  rows.map((cells) => `${cells.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator)}\n`).join("");
