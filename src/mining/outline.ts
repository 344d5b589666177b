import type { Link, Page } from "./page.ts";
import { scopeOf } from "./scope.ts";
import type { Site } from "./site.ts";
import { keysAbove } from "./urls.ts";

const MAX_PAGES_PER_LIST = 100;
/** A page that only leads to the categories adds no level. */
const HUB =
  /^((shop |browse |view )?all( (products|categories|departments))?|shop|store|products|categories|collections|catalog(ue)?|directory|browse|departments|tienda|categorías|boutique|kategorien)$/i;
const NAMELESS_LINK =
  /^\W*((shop|see|view|read|learn|show) (now|all|more)\b.*|more|explore|back( to .*)?|up|ver (todo|más))?\W*$/i;

export interface Mention {
  readonly from: Section;
  readonly link: Link;
}

/** A page in its place in the site. Whether it is a category or an article is decided when the crawl has ended. */
export interface Section {
  /** The page, then the further pages of its list. */
  readonly pages: Page[];
  readonly mentions: Mention[];
  parent: Section | undefined;
  /** The names from the top down. Empty for the start page and for hubs. */
  names: readonly string[];
}

/** The sections that the start page leads to, the start first. */
export class Outline {
  readonly sections: Section[] = [];
  readonly #byPage = new Map<Page | undefined, Section>();
  readonly #site: Site;
  /** Whether a link may lead to a section, as opposed to a part of the site that the start page is not in. */
  readonly leadsDown: (link: Link) => boolean;

  constructor(site: Site, start: Page) {
    this.#site = site;
    const root = this.#add(start);
    const inScope = scopeOf(site, start);
    this.leadsDown = (link) => link.kind !== "paging" && link.kind !== "product" && inScope(link);
    for (const from of this.sections) {
      for (const { links } of from.pages) for (const link of links) this.#follow(from, link);
    }
    const [, ...below] = this.sections;
    for (const section of below)
      section.parent = this.#parents(section).find((other) => other && !isWithin(other, section)) ?? root;
    for (const section of below)
      section.names = lineage(section)
        .filter((one) => !this.#isHub(one))
        .map(nameOf);
  }

  at(url: string): Section | undefined {
    return this.#byPage.get(this.#site.at(url));
  }

  /** Whether the section's list goes on at this link. */
  continues({ pages, names }: Section, link: Link): boolean {
    const last = pages[pages.length - 1];
    // A list of all products says nothing of their categories.
    if (names.length === 0 && last.listings[0]?.isProduct) return false;
    return (
      link.kind === "paging" && pages.length < MAX_PAGES_PER_LIST && last.listings.length + last.entries.length > 0
    );
  }

  #isHub(section: Section): boolean {
    return HUB.test(nameOf(section)) || !/[/?]/.test(this.#site.key(section.pages[0].url));
  }

  #add(page: Page): Section {
    const section = { pages: [page], mentions: [], parent: undefined, names: [] };
    this.sections.push(section);
    this.#byPage.set(page, section);
    return section;
  }

  #follow(from: Section, link: Link): void {
    const page = this.#site.at(link.url);
    // For search engines, some shops mark a whole category up as one product.
    if (!page || (page.isProduct && link.kind !== "menu")) return;
    if (link.kind === "paging" && !this.#byPage.has(page)) {
      from.pages.push(page);
      this.#byPage.set(page, from);
    } else if (this.leadsDown(link)) {
      const section = this.#byPage.get(page) ?? this.#add(page);
      if (section !== from) section.mentions.push({ from, link });
    }
  }

  /** What could be a section's parent, the best evidence first: breadcrumbs, nested URLs, nested menus, links. */
  #parents(section: Section): (Section | undefined)[] {
    const [root] = this.sections;
    const { url, trail } = section.pages[0];
    const { mentions } = section;
    const stated = [
      ...trail.toReversed().map((crumb) => this.at(crumb)),
      ...keysAbove(this.#site.key(url)).map((key) => this.#byPage.get(this.#site.atKey(key))),
      ...mentions.map(({ link }) => (link.under ? this.at(link.under) : undefined)),
    ].filter((other) => other !== root && other !== section);
    // Many shops show "Home" as every page's only breadcrumb, and keep the categories under a hub's URL.
    const telling = stated.filter((other) => other && !this.#isHub(other));
    const own = mentions.filter(({ link }) => link.kind !== "related");
    return [...telling, ...[...own, ...mentions].map(({ from }) => from)];
  }
}

function isWithin(section: Section | undefined, outer: Section): boolean {
  return section !== undefined && (section === outer || isWithin(section.parent, outer));
}

function lineage(section: Section): Section[] {
  return section.parent ? [...lineage(section.parent), section] : [];
}

/** What the site's links mostly call it. A page's own title often adds the site's name or a slogan. */
function nameOf({ mentions, pages: [{ title, url }] }: Section): string {
  const tidy = (text: string): string =>
    text
      .replace(/\s?(\([\d,. ]+\)|@)$/, "")
      .replaceAll(">", "›")
      .replaceAll("|", "/")
      .trim();
  const uses = new Map<string, number>();
  for (const { link } of mentions.slice(0, 20)) {
    if (!NAMELESS_LINK.test(link.text))
      uses.set(link.text, (uses.get(link.text) ?? 0) + (link.kind === "related" ? 0.01 : 1));
  }
  const [usual] = [...uses].sort((a, b) => b[1] - a[1]);
  return tidy(usual?.[0] ?? title.split(/ [|–—-] /)[0]) || new URL(url).pathname;
}
