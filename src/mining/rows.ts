import { joinPath, splitPath } from "../catalog/taxonomy.ts";
import { findCategories } from "./categories.ts";
import type { Outline, Section } from "./outline.ts";
import { isDescribed, type Listing, type Page } from "./page.ts";
import { Repeats } from "./repeated.ts";
import type { Site } from "./site.ts";

const MAX_DESCRIPTION = 4000;
/** Shorter blocks on a category's page are labels such as "Subcategories" or "Sort by". */
const MIN_PROSE_WORDS = 4;

/** A page or a listing, with the category that the site puts it in. */
export interface MinedPage {
  readonly category: string;
  readonly title: string;
  readonly description: string;
  readonly url: string;
}

/** The site's rows. What lies deeper than `depth` goes to its ancestor at that depth. */
export function minedRows(site: Site, outline: Outline, depth: number): MinedPage[] {
  const repeats = findRepeats(site, outline);
  const categories = findCategories(outline, repeats, depth);
  const rows = new Map<string, MinedPage>();
  const add = ({ names }: Section, url: string, title: string, blocks: readonly string[], key = url): void => {
    const category = joinPath(names.slice(0, depth));
    const description = [...new Set(blocks)].join(" ").slice(0, MAX_DESCRIPTION);
    const id = `${category}\n${key}`;
    if (category && (title || description) && !rows.has(id)) rows.set(id, { category, title, description, url });
  };
  const textOf = ({ summary, prose, entries }: Page): string[] => repeats.without([summary, ...prose, ...entries]);
  const addListing = (section: Section, { url, title, ...listing }: Listing): void => {
    const target = outline.at(url);
    if (repeats.hasUrl(url, section.names.length) || (target && (categories.has(target) || target.names.length <= 1)))
      return;
    const blocks = repeats.without(listing.blocks);
    const page = site.at(url);
    // A bare link that failed is as likely a category as a listing.
    if (!page && site.wasTried(url) && !listing.isProduct && blocks.length === 0) return;
    const more = page && !isDescribed({ blocks }) ? textOf(page) : [];
    // Listings that share a placeholder URL are told apart by their text.
    add(
      section,
      url,
      title || (page?.title ?? ""),
      [...blocks, ...more],
      target ? target.pages[0].url : `${url} ${title} ${blocks}`,
    );
  };

  for (const section of outline.sections.filter((one) => categories.has(one))) {
    const [{ url, title, summary, prose }] = section.pages;
    const introduction = repeats.without([summary, ...prose]).filter(isSentence);
    if (introduction.length > 0) add(section, url, section.names.at(-1) ?? title, introduction);
    for (const page of section.pages) {
      for (const listing of page.listings) addListing(section, listing);
      for (const entry of repeats.without(page.entries)) add(section, page.url, "", [entry], entry);
    }
  }
  for (const {
    parent,
    mentions,
    pages: [page],
  } of outline.sections.filter((one) => !categories.has(one))) {
    const linked = mentions.some(
      ({ from, link }) => from === parent && link.kind === "content" && !repeats.hasUrl(link.url, from.names.length),
    );
    if (parent && linked && categories.has(parent)) add(parent, page.url, page.title, textOf(page));
  }
  return withoutEchoes([...rows.values()]).sort(
    (a, b) => Number(a.category > b.category) - Number(a.category < b.category),
  );
}

/** A shop lists a product under its category and again under each one above. The deepest says the most. */
function withoutEchoes(rows: readonly MinedPage[]): MinedPage[] {
  const key = (category: string, { url, title }: MinedPage): string => `${category}\n${url}\n${title}`;
  const above = (row: MinedPage): string[] =>
    splitPath(row.category).map((_, level, names) => key(joinPath(names.slice(0, level)), row));
  const echoes = new Set(rows.flatMap(above));
  return rows.filter((row) => !echoes.has(key(row.category, row)));
}

/** Chinese and Japanese have no spaces to count. */
function isSentence(text: string): boolean {
  return text.split(" ").length >= MIN_PROSE_WORDS || /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}]{8}/u.test(text);
}

function findRepeats(site: Site, outline: Outline): Repeats {
  const deepest = outline.sections.reduce((most, { names }) => Math.max(most, names.length), 0);
  const levels = Array.from({ length: deepest + 1 }, (_, level) =>
    outline.sections.filter(({ names }) => names.length === level).map(({ pages }) => pages),
  );
  const links = outline.sections.flatMap(({ pages }) => pages).flatMap((page) => page.links);
  const products = new Set(links.flatMap(({ url }) => (outline.at(url) ? [] : (site.at(url) ?? []))));
  return new Repeats(
    levels,
    [...products].map((page) => [page]),
  );
}
