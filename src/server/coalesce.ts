import { setImmediate as nextTurn } from "node:timers/promises";
import type { Item } from "../catalog/item.ts";
import type { Result } from "../catalog/result.ts";
import type { Sorter } from "../tasks/sorter.ts";

// As many as the default method sorts without asking a thread.
const TOGETHER = 32;

/**
 * Sorts the single items that arrive in one turn of the event loop together, which changes no result.
 * An item with a picture goes alone, so that nobody else waits for its download.
 */
export function coalesced(sort: Sorter): Sorter {
  let open: { items: Item[]; results: Promise<Result[]> } | undefined;
  return async (items) => {
    if (items.length !== 1 || items[0].picture) return sort(items);
    if (!open || open.items.length === TOGETHER) {
      const gathered: Item[] = [];
      const results = nextTurn().then(() => {
        if (open?.items === gathered) open = undefined;
        return sort(gathered);
      });
      open = { items: gathered, results };
    }
    const at = open.items.push(items[0]) - 1;
    return [(await open.results)[at]];
  };
}
