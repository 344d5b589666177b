import type { Page } from "./page.ts";

/** The pages that are likely to share a template. The pages of one list stay together, and count once. */
type Group = readonly (readonly Page[])[];

/** Counts and dates change from page to page inside text that is otherwise the same. */
function textKey(text: string): string {
  return text.toLowerCase().replace(/\d+/g, "0");
}

/** Tells the text and the listings that a site's templates put on page after page. */
export class Repeats {
  readonly #texts: ReadonlySet<string>;
  readonly #urls: readonly ReadonlySet<string>[];

  /** `levels[n]` holds the sections with `n` names. */
  constructor(levels: readonly Group[], products: Group) {
    const texts = ({ summary, prose, entries, listings }: Page): string[] =>
      [summary, ...prose, ...entries, ...listings.flatMap(({ blocks }) => blocks)].map(textKey);
    this.#texts = new Set(repeatedKeys([...levels, products], texts).flatMap((keys) => [...keys]));
    this.#urls = repeatedKeys(levels, ({ listings }) => listings.map(({ url }) => url));
  }

  /** By level, since a "most read" box on every article does not make its entries clutter in their own category. */
  hasUrl(url: string, level: number): boolean {
    return this.#urls[level]?.has(url) ?? false;
  }

  without(blocks: readonly string[]): string[] {
    return blocks.filter((block) => block && !this.#texts.has(textKey(block)));
  }
}

/** For each group, the keys that are on three pages or more, and on most of the group's or of the site's. */
function repeatedKeys(groups: readonly Group[], keysOf: (page: Page) => string[]): Set<string>[] {
  const everywhere = new Map<string, number>();
  const counts = groups.map((group) => {
    const inGroup = new Map<string, number>();
    for (const pages of group) {
      for (const key of new Set(pages.flatMap(keysOf))) {
        for (const tally of [inGroup, everywhere]) tally.set(key, (tally.get(key) ?? 0) + 1);
      }
    }
    return inGroup;
  });
  const total = groups.flat().length;
  return groups.map(({ length }, at) => {
    const isRepeated = ([key, count]: [string, number]): boolean => {
      const overall = everywhere.get(key) ?? 0;
      return overall >= 3 && count > length / 2 && (count > Math.max(1, (2 * length) / 3) || overall > total / 2);
    };
    return new Set([...counts[at]].filter(isRepeated).map(([key]) => key));
  });
}
