import { type Item, itemText } from "../../catalog/item.ts";
import { spread } from "../../learn/sample.ts";
import { splitWords } from "./tokens.ts";

const SAMPLE = 5000;

/** Each word with the share of items that hold it, the commonest first. Long lists are sampled. */
export function wordShares(items: readonly Item[]): [word: string, share: number][] {
  const sample = spread(items, SAMPLE);
  const counts = new Map<string, number>();
  for (const item of sample) {
    for (const word of new Set(splitWords(itemText(item)))) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word, count]) => [word, count / sample.length]);
}
