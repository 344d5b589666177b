// Writes example/ afresh: `npm run example`. The shop, its brands and its products are invented.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import Papa from "papaparse";
import sharp from "sharp";
import { writeArchive } from "./archive.ts";
import { scene } from "./drawings.ts";
import { ACCENTS, BACKGROUNDS, BRANDS, COLOURS, KINDS, type Kind, LINES } from "./range.ts";

const EACH_KIND = 30;
const LABELLED = 12;
const TERSE_SHARE = 0.16;
/** As in any real feed, a few offers have no picture, or that of the next product on the supplier's list. */
const NO_PICTURE_SHARE = 0.03;
const WRONG_PICTURE_SHARE = 0.04;

type Offer = Record<"id" | "title" | "description" | "brand" | "price" | "image" | "category", string>;

let state = 20_240_229;
function vary(least: number, most: number): number {
  state = (state * 48_271) % 2_147_483_647;
  return least + ((most - least) * state) / 2_147_483_647;
}

function pick<T>(choices: readonly T[]): T {
  return choices[Math.floor(vary(0, choices.length))];
}

/** Some suppliers write a full title and a description, and some only the name of the line. */
function wording(kind: Kind, colour: string): Pick<Offer, "title" | "description"> {
  const [line, noun, material, size] = [LINES, kind.nouns, kind.materials, kind.sizes].map(pick);
  if (vary(0, 1) < TERSE_SHARE) return { title: `${line} No. ${Math.ceil(vary(0, 40))}, ${colour}`, description: "" };
  const title = pick([
    `${line} ${material} ${noun}, ${colour}`,
    `${line} ${noun} in ${colour}, ${size}`,
    `${line} ${colour} ${material} ${noun} (${size})`,
    `${line} ${noun}`,
  ]);
  return { title, description: vary(0, 1) < 0.6 ? `${pick(kind.remarks)} Made of ${material}.` : "" };
}

async function offer(kind: Kind, id: string): Promise<Offer> {
  const [colourName, colour] = pick(COLOURS);
  const image = vary(0, 1) < NO_PICTURE_SHARE ? "" : `pictures/${id}.webp`;
  const shown = vary(0, 1) < WRONG_PICTURE_SHARE ? KINDS[KINDS.indexOf(kind) ^ 1] : kind;
  const svg = scene(shown.drawing, { colour, accent: pick(ACCENTS), vary }, pick(BACKGROUNDS));
  if (image) await sharp(Buffer.from(svg)).webp({ quality: 80 }).toFile(`example/${image}`);
  const price = (Math.round(kind.price * vary(0.7, 1.5)) - 0.05).toFixed(2);
  return { id, ...wording(kind, colourName), brand: pick(BRANDS), price, image, category: kind.category };
}

function writeCsv(name: string, offers: readonly Offer[]): void {
  writeFileSync(`example/${name}`, `${Papa.unparse([...offers], { newline: "\n" })}\n`);
}

rmSync("example/pictures", { recursive: true, force: true });
mkdirSync("example/pictures", { recursive: true });
const plan = KINDS.flatMap((kind) =>
  Array.from({ length: EACH_KIND }, (_, at) => ({ kind, labelled: at < LABELLED, order: vary(0, 1) })),
).sort((a, b) => a.order - b.order);
const offers: Offer[] = [];
for (const [at, { kind }] of plan.entries()) offers.push(await offer(kind, `FH-${1001 + at}`));

writeCsv(
  "catalogue.csv",
  offers.map((row, at) => (plan[at].labelled ? row : { ...row, category: "" })),
);
writeCsv(
  "answers.csv",
  offers.filter((_, at) => !plan[at].labelled),
);
writeFileSync("example/taxonomy.txt", KINDS.map(({ category }) => `${category}\n`).join(""));
await writeArchive(vary, pick);
