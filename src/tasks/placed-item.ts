import type { Place } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";

/** An item with its file and row, for messages. */
export type Placed = Item & Required<Place>;

/** Drops the cells, which are most of an item's memory. */
export function placed({ id, title, description, facts, picture, labels, row }: CatalogueItem, file: string): Placed {
  return { id, title, description, facts, picture, labels, row, file };
}
