import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { isAbsolute, relative, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Catalogue, CatalogueItem } from "../../formats/catalogue.ts";
import { findResultColumns } from "../../formats/result-columns.ts";
import { hasOwnId } from "../../formats/row-item.ts";
import { isUrl } from "../../signals/load-picture.ts";
import type { Collection } from "../collection.ts";
import { UPLOADED } from "../items.ts";
import type { ItemRow } from "../store/tables.ts";

export type Content = Pick<
  ItemRow,
  | "identity"
  | "id"
  | "sku"
  | "title"
  | "description"
  | "facts"
  | "picture"
  | "pictureHash"
  | "pictureStamp"
  | "labels"
  | "rows"
>;

/** An item of a file, as it would be stored. */
export interface Arrival {
  readonly content: Content;
  readonly labels: readonly string[];
  /** The automatic categories that the row itself declares, when the file is a sorted one. */
  readonly guesses: readonly string[];
}

const NONE: readonly never[] = [];

/** Makes a reader for one pass over a catalogue. `uploaded` is set when its folder is an upload. */
export function arrivalReader(
  collection: Collection,
  catalogue: Catalogue,
  uploaded: boolean,
): (items: readonly CatalogueItem[]) => Promise<Arrival[]> {
  const { pictureFolder: folder, header, format } = catalogue;
  const { db } = collection;
  const names = new Set<string>();
  const repeats = new Map<string, number>();
  const results = findResultColumns(header);

  function guesses([cells]: CatalogueItem["rows"]): readonly string[] {
    const status = cells[results.get("status") ?? -1]?.trim().toLowerCase();
    if (status === undefined || status === "kept" || header.includes("correct_category")) return NONE;
    return (["predicted_category", "predicted_category_id"] as const).flatMap(
      (column) => cells[results.get(column) ?? -1]?.trim() || [],
    );
  }

  function storedPicture(picture: string | undefined): string | null {
    if (!picture || isUrl(picture)) return picture ?? null;
    const path = picture.startsWith(folder + sep) ? picture.slice(folder.length + 1) : relative(folder, picture);
    // Whoever uploads a file must not name the server's own.
    if (uploaded && (isAbsolute(path) || path.split(sep).includes(".."))) return null;
    return sep === "/" ? path : path.replaceAll(sep, "/");
  }

  // Rows with the same label cell share one array.
  const written = new WeakMap<readonly string[], string>();
  function labelsJson(labels: readonly string[]): string {
    if (!written.has(labels)) written.set(labels, JSON.stringify(labels));
    return written.get(labels) as string;
  }

  function arrival(item: CatalogueItem): Arrival {
    const { title, description = null, facts, labels = NONE } = item;
    const picture = storedPicture(item.picture);
    const sku = facts?.sku ?? null;
    const name = hasOwnId(item)
      ? item.id
      : sku
        ? `\tsku ${sku}`
        : `\t${createHash("sha1").update(`${title}\t${description}\t${picture}`).digest("base64url")}`;
    const known = names.size;
    const occurrence = names.add(name).size > known ? 1 : (repeats.get(name) ?? 1) + 1;
    if (occurrence > 1) repeats.set(name, occurrence);
    const content = {
      identity: indexable(occurrence === 1 ? name : `${name}\t${occurrence}`),
      id: storable(item.id),
      sku: sku && indexable(sku),
      title: storable(title),
      description: description && storable(description),
      facts: facts && Object.keys(facts).length > 0 ? JSON.stringify(facts) : null,
      picture: picture && storable(picture),
      pictureHash: null,
      pictureStamp: null,
      labels: labels.length > 0 ? labelsJson(labels) : null,
      rows: JSON.stringify(item.rows),
    };
    return { content, labels, guesses: results.size > 0 ? guesses(item.rows) : NONE };
  }

  async function hashPicture(content: Content, file: string | undefined): Promise<void> {
    const found = file && content.picture && !isUrl(file) ? await stat(file).catch(() => undefined) : undefined;
    if (!file || !found?.isFile()) return;
    content.pictureStamp = `${found.size} ${found.mtimeMs} ${found.ino}`;
    const known = await db
      .selectFrom("items")
      .select("pictureHash")
      .where("identity", "=", content.identity)
      .where("pictureStamp", "=", content.pictureStamp)
      .executeTakeFirst();
    content.pictureHash = known?.pictureHash ?? (await hashFile(file).catch(() => null));
    if (uploaded) content.picture = UPLOADED + relative(collection.path("uploads"), file).replaceAll(sep, "/");
  }

  return async (items) => {
    const arrivals = items.map(arrival);
    if (uploaded || format === "photos")
      for (const [at, { content }] of arrivals.entries()) await hashPicture(content, items[at].picture);
    return arrivals;
  };
}

/** PostgreSQL indexes no text of more than some 2,700 bytes. */
function indexable(text: string): string {
  return text.length > 500 ? createHash("sha256").update(text).digest("base64url") : storable(text);
}

/** PostgreSQL stores no NUL in text. The cells keep theirs, as JSON. */
function storable(text: string): string {
  return text.includes("\0") ? text.replaceAll("\0", "") : text;
}

async function hashFile(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("base64url");
}
