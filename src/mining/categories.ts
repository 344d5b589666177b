import type { Outline, Section } from "./outline.ts";
import { isDescribed, type Listing } from "./page.ts";
import type { Repeats } from "./repeated.ts";

const MAX_NAME_WORDS = 6;

/** The sections that are categories. The others are articles, products, and pages such as "Our story". */
export function findCategories(outline: Outline, repeats: Repeats, depth: number): Set<Section> {
  const sections = outline.sections.filter(({ names }) => names.length > 0);
  const own = (section: Section): Listing[] =>
    section.pages
      .flatMap(({ listings }) => listings)
      .filter(
        ({ url }) =>
          !repeats.hasUrl(url, section.names.length) &&
          (outline.at(url)?.parent ?? (outline.at(url) ? undefined : section)) === section,
      );
  // One or two bare links are an article's sources or a "Visit the site".
  const lists = (listings: readonly Listing[]): boolean =>
    listings.length >= 3 || listings.some(({ isEntry }) => isEntry);
  const isPlain = ({ parent, names, pages: [page] }: Section): boolean =>
    (names.at(-1) ?? "").split(" ").length <= MAX_NAME_WORDS &&
    !parent?.pages.some(({ listings }) =>
      listings.some((one) => outline.at(one.url)?.pages[0] === page && isDescribed(one)),
    );

  const categories = new Set(sections.filter((section) => lists(own(section))));
  for (const section of sections) {
    const isReal = categories.has(section) || section.mentions.some(({ link }) => link.under);
    for (let above = section.parent; isReal && above?.parent; above = above.parent) categories.add(above);
  }
  // Where no category of a level lists anything but further sections, its categories are pages of text.
  const listing = [...categories].filter((section) => lists(own(section).filter(({ url }) => !outline.at(url))));
  const listingLevels = new Set(listing.map(({ names }) => names.length));
  const hasTop = categories.size > 0;
  for (const section of sections) {
    const level = section.names.length;
    const inContent = section.mentions.some(
      ({ link }) => link.kind === "content" && (level === 1 || !repeats.hasUrl(link.url, level - 1)),
    );
    const listsText = repeats.without(section.pages[0].entries).length >= 3;
    const fits = level <= depth && (listsText || !listingLevels.has(level));
    if (fits && isPlain(section) && (inContent || level > 1 || !hasTop)) categories.add(section);
  }
  return categories;
}
