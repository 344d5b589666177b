import type { Outline, Section } from "./outline.ts";
import { isDescribed, type Link } from "./page.ts";
import type { Site } from "./site.ts";

/**
 * The URLs to fetch next: the categories, then the further pages of their lists, then the pages that those link to.
 * So the page limit costs detail, and not whole categories.
 */
export function nextUrls(site: Site, outline: Outline, depth: number): string[] {
  const level = (section: Section): number => section.names.length;
  const listings = outline.sections.flatMap(({ pages }) => pages).flatMap((page) => page.listings);
  const described = new Set(listings.filter(isDescribed).map(({ url }) => url));
  const stages: ((section: Section, link: Link) => boolean)[] = [
    (section, link) => level(section) < depth && outline.leadsDown(link),
    (section, link) => level(section) <= depth && outline.continues(section, link),
    (section, link) =>
      level(section) > 0 && level(section) <= depth && /content|product/.test(link.kind) && !described.has(link.url),
  ];
  for (const isWanted of stages) {
    const wanted = outline.sections.map((section) =>
      section.pages.flatMap(({ links }) => links.filter((link) => !site.wasTried(link.url) && isWanted(section, link))),
    );
    if (wanted.some((links) => links.length > 0)) return inTurns(wanted).map(({ url }) => url);
  }
  return [];
}

/** The first of each list, then the second of each, so that no category uses up the limit. */
function inTurns<T>(lists: readonly (readonly T[])[]): T[] {
  const numbered = lists.flatMap((list) => list.map((value, turn) => ({ value, turn })));
  return numbered.sort((a, b) => a.turn - b.turn).map(({ value }) => value);
}
