import type { Outline, Section } from "./outline.ts";
import { isDescribed, type Listing } from "./page.ts";
import type { Repeats } from "./repeated.ts";

const MAX_NAME_WORDS = 6;
const MAX_SUBCATEGORIES = 100;

/** The sections that are categories. The others are articles, products, and pages such as "Our story". */
export function findCategories(outline: Outline, repeats: Repeats, depth: number): Set<Section> {
  const sections = outline.sections.filter(({ names }) => names.length > 0);
  const listingsOf = ({ pages }: Section): Listing[] => pages.flatMap(({ listings }) => listings);
  const own = (section: Section): Listing[] =>
    listingsOf(section).filter(({ url }) => {
      const target = outline.at(url);
      return !repeats.hasUrl(url, section.names.length) && (!target || target.parent === section);
    });
  // One or two bare links are an article's sources or a "Visit the site".
  const lists = (listings: readonly Listing[]): boolean =>
    listings.length >= 3 || listings.some(({ isEntry }) => isEntry);
  const described = new Set(
    outline.sections.flatMap((parent) =>
      listingsOf(parent).flatMap((one) =>
        isDescribed(one) && outline.at(one.url)?.parent === parent ? outline.at(one.url) : [],
      ),
    ),
  );
  const crowded = new Set(sections.filter((section) => own(section).length > MAX_SUBCATEGORIES));
  // A long name, a description or a crowd of siblings are the marks of an article.
  const isPlain = (section: Section): boolean =>
    (section.names.at(-1) ?? "").split(" ").length <= MAX_NAME_WORDS &&
    !described.has(section) &&
    !crowded.has(section.parent ?? section);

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
