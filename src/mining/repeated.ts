import type { Page } from "./page.ts";

/** Counts and dates change from page to page inside text that is otherwise the same. */
function textKey(text: string): string {
  return text.toLowerCase().replace(/\d+/g, "0");
}

/** Tells the text and the listings that a site's templates put on page after page. */
export class Repeats {
  readonly #keys = new Set<string>();

  /** A group holds the pages that are likely to share a template. The pages of one list count once. */
  constructor(groups: readonly (readonly (readonly Page[])[])[]) {
    const counts = groups.map(countKeys);
    const everywhere = countKeys(groups.flat());
    const total = groups.flat().length;
    for (const [key, count] of everywhere) {
      const fillsGroup = groups.some(({ length }, at) => length > 1 && (counts[at].get(key) ?? 0) > (2 * length) / 3);
      if (count >= 3 && (count > total / 2 || fillsGroup)) this.#keys.add(key);
    }
  }

  hasUrl(url: string): boolean {
    return this.#keys.has(url);
  }

  without(blocks: readonly string[]): string[] {
    return blocks.filter((block) => block && !this.#keys.has(textKey(block)));
  }
}

function countKeys(lists: readonly (readonly Page[])[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const pages of lists) {
    const keys = pages.flatMap(({ summary, prose, entries, listings }) => [
      ...[summary, ...prose, ...entries, ...listings.flatMap(({ blocks }) => blocks)].map(textKey),
      ...listings.map(({ url }) => url),
    ]);
    for (const key of new Set(keys)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}
