import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { range, seeded } from "../learn/random.testing.ts";
import { isolate } from "../signals/features.testing.ts";

/** Each category of a made-up shop, with the nouns and the traits that its offers use. */
export const KITCHEN = {
  "Drinks > Kettles": ["kettle,electric kettle,jug kettle", "rapid boil,limescale filter,cordless"],
  "Drinks > Coffee Makers": ["coffee maker,espresso machine,coffee machine", "milk frother,15 bar,bean grinder"],
  "Cooking > Toasters": ["toaster,bread toaster,slot toaster", "crumb tray,two slice,bagel setting"],
  "Cooking > Microwaves": ["microwave,microwave oven,grill microwave", "turntable,800 watt,auto defrost"],
  "Preparing > Blenders": ["blender,smoothie blender,stick blender", "ice crushing,pulse mode,six blades"],
  "Cooling > Fridges": ["fridge,refrigerator,larder fridge", "frost free,salad drawer,reversible door"],
};
export const KITCHEN_TAXONOMY = Object.keys(KITCHEN).join("\n");

const BRANDS = "Alder,Brixa,Corvo,Dunmore,Elva,Fenn,Gallo";
const COLOURS = "black,white,red,silver,cream,grey";

interface OfferOptions {
  shop?: Record<string, string[]>;
  /** The share of offers whose titles name only a brand and a colour. */
  terse?: number;
}

/** Labelled offers, which take the categories in turn. */
export function offers(seed: string, count: number, { shop = KITCHEN, terse = 0 }: OfferOptions = {}) {
  const random = seeded(seed);
  const anyOf = (list: string) => list.split(",")[Math.floor(random() * list.split(",").length)];
  const categories = Object.entries(shop);
  return range(count).map((at) => {
    const [label, lists] = categories[at % categories.length];
    const parts = [anyOf(BRANDS), ...(random() < terse ? [] : lists.map(anyOf)), anyOf(COLOURS)];
    return { id: `${seed}-${at}`, title: `${parts.join(" ")} ${100 + Math.floor(random() * 900)}`, labels: [label] };
  });
}

export const unlabelled = (items) => items.map(({ labels: _, ...item }) => item);

export const titled = (...titles: string[]) => titles.map((title, at) => ({ id: `${at}`, title }));

export const pathsOf = (results) => results.map(({ category }) => category?.path);

export function accuracy(results, truths) {
  return pathsOf(results).filter((path, at) => path === truths[at].labels[0]).length / truths.length;
}

/** The library's options for a run with no hub and an empty cache. */
export function offline(options = {}) {
  isolate();
  return { threads: 1, ...options };
}

export function toCsv(items) {
  const image = items.some(({ picture }) => picture);
  return Papa.unparse(
    items.map(({ id, title, picture, labels }) => ({
      id,
      title,
      ...(image && { image: picture }),
      category: labels?.[0],
    })),
  );
}

export function parseRows(text: string): Record<string, string>[] {
  return Papa.parse(text, { header: true, skipEmptyLines: true }).data;
}

export const readRows = (file: string) => parseRows(readFileSync(file, "utf8"));
