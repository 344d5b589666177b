import { type Item, itemText } from "../catalog/item.ts";
import { splitWords } from "./words/tokens.ts";

/** Equal for duplicates: the normalised text, or the picture of an item that has none. */
export function itemKey(item: Item): string {
  return splitWords(itemText(item)).join(" ") || (item.picture ?? "");
}
