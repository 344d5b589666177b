import type { Catalogue } from "../../formats/catalogue.ts";
import { levelColumns } from "../../formats/layouts/levels.ts";

// A shop's category update has a key, perhaps a title, and the category.
const UPDATE_COLUMNS = 3;

/** How the rows of an earlier import compare with those of the file being read. */
export type EarlierLayout =
  | { readonly kind: "same" | "other" }
  /** The file is only an update. `patch` writes its cells into an item's stored rows, and keeps the other columns. */
  | { readonly kind: "fuller"; patch(stored: string, arrived: string): string };

export function earlierLayout(earlier: readonly string[], { header, columns }: Catalogue): EarlierLayout {
  if (earlier.length === header.length && earlier.every((name, at) => name === header[at])) return { kind: "same" };
  if (!columns.category || header.length > UPDATE_COLUMNS || earlier.length <= header.length) return { kind: "other" };
  const levels = levelColumns(earlier);
  const places = header.map((name) => earlier.indexOf(name)).map((place) => (levels.includes(place) ? -1 : place));
  return {
    kind: "fuller",
    patch(stored, arrived) {
      const rows: string[][] = JSON.parse(stored);
      const [cells]: string[][] = JSON.parse(arrived);
      for (const [at, place] of places.entries()) if (place >= 0 && cells[at] !== "") rows[0][place] = cells[at];
      return JSON.stringify(rows);
    },
  };
}
