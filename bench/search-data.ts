import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import { readTable, type Table } from "./sets.ts";
import type { Bench } from "./suite.ts";

export interface Photo {
  readonly id: string;
  readonly title: string;
  readonly photographer: string;
  readonly date: string;
  readonly place: string;
  readonly category: string;
}

export interface TimedQuery {
  readonly words: string;
  readonly category?: string;
  readonly photographer?: string;
  readonly years?: readonly [from: number, to: number];
}

/** Seeded, so that every run and both engines get the same. */
function picker(seed: number): <T>(list: readonly T[]) => T {
  let state = seed;
  return (list) => {
    state = (state * 48_271) % 2_147_483_647;
    return list[state % list.length];
  };
}

function captions(bench: Bench, split: "train" | "test"): Table {
  return readTable(join(bench.data, "data", "fsa-captions", `${split}.csv`));
}

/** The start of one real caption and the end of another, with the row of the first. */
export function* splicedCaptions(
  bench: Bench,
  count: number,
): Generator<{ row: Table[number]; halves: [string, string] }> {
  const rows = captions(bench, "train").map((row) => {
    const words = row.title.split(" ");
    return {
      row,
      start: words.slice(0, (words.length + 1) >> 1).join(" "),
      end: words.slice(words.length >> 1).join(" "),
    };
  });
  const pick = picker(1);
  for (let number = 0; number < count; number++) {
    const { row, start } = pick(rows);
    yield { row, halves: [start, pick(rows).end] };
  }
}

/** Each caption ends in its number as a code, so no two are alike. */
export function* generatedPhotos(bench: Bench, count: number): Generator<Photo> {
  let number = 0;
  for (const { row, halves } of splicedCaptions(bench, count)) {
    const { photographer, date, state: place, category } = row;
    const title = `${halves.join(" ")} x${number.toString(16)}`;
    yield { id: String(number++), title, photographer, date, place, category };
  }
}

export async function writePhotos(bench: Bench, count: number): Promise<string> {
  const file = join(bench.scratch, `photos-${count}.csv`);
  await pipeline(function* () {
    yield "id,title,photographer,date,place,category\n";
    const rows: string[][] = [];
    for (const photo of generatedPhotos(bench, count))
      if (rows.push(Object.values(photo)) === 5000) yield `${Papa.unparse(rows.splice(0))}\n`;
    yield Papa.unparse(rows);
  }, createWriteStream(file));
  return file;
}

/** One to three words of captions that are not in the collection. A tenth have a typo; each has one or two filters. */
export function timedQueries(bench: Bench, count: number): TimedQuery[] {
  const [rows, pick] = [captions(bench, "test").filter(({ title }) => /[a-z]{4}/i.test(title)), picker(2)];
  return Array.from({ length: count }, (_, at) => {
    const { title, photographer, category } = pick(rows);
    const all: string[] = title.match(/[a-z]{3,}/gi) ?? [];
    const first = all.indexOf(pick(all));
    const words = all.slice(first, first + 1 + (at % 3)).join(" ");
    return {
      words: at % 10 === 0 ? words.replace(/(\w{3})(\w)(\w)/, "$1$3$2") : words,
      category: at % 4 < 2 ? category.split(" > ")[0] : undefined,
      photographer: at % 4 === 2 ? photographer || "Russell Lee" : undefined,
      years: at % 2 === 1 ? [1938, 1941] : undefined,
    };
  });
}
