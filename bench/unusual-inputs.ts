import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { spread } from "../src/learn/sample.ts";
import { readTable, type Table, writeTable } from "./sets.ts";
import type { Bench } from "./suite.ts";

// Inputs for timing only, of kinds that nothing was tuned on. In each, every other row has its label.

function halfLabelled(bench: Bench, name: string, rows: Table): string {
  const table = rows.map((row, at) => ({ ...row, id: String(at), category: at % 2 === 0 ? row.category : "" }));
  return writeTable(join(bench.scratch, `${name}-${rows.length}.csv`), table);
}

/** That many rows, each with a code that makes it distinct. */
function repeated(rows: Table, count: number): Table {
  const some = spread(rows, count);
  return Array.from({ length: count }, (_, at) => {
    const row = some[Math.floor((at * some.length) / count)];
    return { ...row, title: `${row.title} x${at.toString(36)}` };
  });
}

/** Directory listings, each with the four after it as its description: about 800 characters. */
export function longDescriptions(bench: Bench, count: number): { file: string; labelled: string } {
  const listings = readTable(join(bench.data, "directory/dmoz-listings.en.csv"));
  const all = listings.map(({ description, category }, at) => ({
    title: description.split(" ", 6).join(" "),
    description: listings
      .slice(at, at + 5)
      .map((listing) => listing.description)
      .join(" "),
    category,
  }));
  const rows = repeated(all, count);
  return {
    file: halfLabelled(bench, "long", rows),
    labelled: writeTable(
      join(bench.scratch, `long-labelled-${count}.csv`),
      rows.map((row, at) => ({ id: String(at), ...row })),
    ),
  };
}

export function spanish(bench: Bench, count: number): string {
  return halfLabelled(bench, "spanish", repeated(readTable(join(bench.data, "data/mercadona-es/train.csv")), count));
}

/** Titles made of the names in Shopify's taxonomy. */
export function manyCategories(bench: Bench, count: number): { file: string; taxonomy: string } {
  const taxonomy = join(bench.data, "taxonomies/shopify-categories.en.txt");
  const paths = [...readFileSync(taxonomy, "utf8").matchAll(/^gid\S+\s+: (.+)$/gm)].map(([, path]) => path);
  const rows = paths.map((category) => ({ title: category.split(" > ").slice(-2).reverse().join(" for "), category }));
  return { file: halfLabelled(bench, "categories", repeated(rows, count)), taxonomy };
}

/** Twelve-megapixel JPEGs with no text, so that every one is opened. */
export async function largePhotos(bench: Bench, count: number): Promise<string> {
  const source = join(bench.data, "data/coco-photos");
  const photos = readTable(join(source, "photos.csv")).slice(0, count);
  mkdirSync(join(bench.scratch, "large"), { recursive: true });
  const rows = photos.map(async ({ image }, at) => {
    const large = `large/${at}.jpg`;
    await bench.once(large, () => sharp(join(source, image)).resize(4000, 3000).toFile(join(bench.scratch, large)));
    return { title: "", image: large, category: at % 4 === 0 ? "Indoors" : "Outdoors" };
  });
  return halfLabelled(bench, "photos", await Promise.all(rows));
}
