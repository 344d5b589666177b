import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { InputError } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import { joinPath } from "../catalog/taxonomy.ts";
import type { Catalogue, CatalogueItem, ReadOptions } from "../formats/catalogue.ts";
import { openCatalogue } from "../formats/open-catalogue.ts";
import type { Source } from "../formats/source.ts";

/** A file, a folder of photos, `-` for standard input, bytes with a name, or items in memory. */
export type Input = Source | readonly Item[];

/** A catalogue whose `pictureFolder` is absent holds the caller's own items, whose paths are trusted. */
export type OpenInput = Omit<Catalogue, "pictureFolder"> & { readonly pictureFolder?: string };

const BATCH = 2048;
const HEADER = ["id", "title", "description", "image", "category"];

function isItems(input: Input | readonly Input[]): input is readonly Item[] {
  return Array.isArray(input) && input.every((one) => typeof one === "object" && !Array.isArray(one) && !one?.bytes);
}

export function checkItems(items: readonly Item[]): void {
  const at = items.findIndex(
    (item) => typeof item?.id !== "string" || typeof item.title !== "string" || !Array.isArray(item.labels ?? []),
  );
  if (at < 0) return;
  throw new InputError(
    `Item ${at} needs a string as its id and as its title, which may be empty, and any labels as a list.`,
  );
}

/** One input or several, as a list. */
export function listInputs(inputs: Input | readonly Input[] | undefined): readonly Input[] {
  if (inputs === undefined) return [];
  return Array.isArray(inputs) && (inputs.length === 0 || !isItems(inputs)) ? inputs : [inputs as Input];
}

export async function openInput(input: Input, options: ReadOptions): Promise<OpenInput> {
  if (!isItems(input)) return openCatalogue(input, options);
  checkItems(input);
  let read = 0;
  const withRow = (item: Item): CatalogueItem => ({
    ...item,
    labels: options.ignoreLabels ? undefined : item.labels,
    row: ++read,
    rows: [[item.id, item.title, item.description ?? "", item.picture ?? "", joinPath(item.labels?.slice(0, 1) ?? [])]],
  });
  return {
    name: "the items",
    format: "items",
    header: HEADER,
    columns: Object.fromEntries(HEADER.map((name) => [name, name])),
    notes: [],
    shareRead: () => read / input.length,
    async *batches() {
      while (read < input.length) yield input.slice(read, read + BATCH).map(withRow);
    },
  };
}

/** The input in a form that can be opened more than once: a pipe is read into memory. */
export async function rereadable(input: Input): Promise<Input> {
  if (input === "-") return { name: "standard input", bytes: await buffer(process.stdin) };
  if (typeof input === "string") {
    const isPipe = (await stat(input).catch(() => undefined))?.isFIFO();
    return isPipe ? { name: input, bytes: await buffer(createReadStream(input)) } : input;
  }
  return isItems(input) || input.bytes instanceof Uint8Array ? input : { ...input, bytes: await buffer(input.bytes) };
}

/** Where pictures may be read from. Absent, when some items are the caller's own, it means anywhere. */
export function pictureFolders(inputs: readonly OpenInput[]): string[] | undefined {
  if (inputs.some(({ pictureFolder }) => pictureFolder === undefined)) return undefined;
  return inputs.flatMap(({ pictureFolder, linkedFolder }) => [pictureFolder ?? [], linkedFolder || []].flat());
}
