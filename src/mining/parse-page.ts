import { load } from "cheerio/slim";
import type { AnyNode, Element } from "domhandler";
import { decodeBuffer } from "encoding-sniffer";
import { FetchError } from "../io/fetch-error.ts";
import type { Download } from "../io/request.ts";
import { type Anchor, findAnchors, findHeads } from "./anchors.ts";
import { allElements, ancestors, hints, isHeading, textBlocks, textOf } from "./dom.ts";
import { findListings, isPrice } from "./listings.ts";
import type { Link, Page } from "./page.ts";
import { readStructuredData } from "./structured-data.ts";
import { isBesideThePoint, isFacetOf, isProductUrl, resolveLink, siteOf } from "./urls.ts";
import { findZones } from "./zones.ts";

const MAX_NESTING = 500;
const PAGING_TEXT =
  /^(\d{1,3}|[«»‹›<>→←]+|\W*(next|previous|prev|older|siguiente|anterior|suivant|weiter)( (page|\d+))?\W*|page \d+|load more)$/i;
/** Not the "none" of "max-image-preview: none". */
const NO_FOLLOW = /\bnofollow\b|(^|,)\s*none\b/i;
const RELATED = /^(see also|related|other categories|véase también|voir aussi|siehe auch)/i;

export function parsePage({ url: { href: url }, contentType, body }: Download): Page {
  const declared = /charset=["']?([\w:.-]+)/i.exec(contentType)?.[1];
  const html = decodeBuffer(body, { transportLayerEncodingLabel: declared, defaultEncoding: "utf-8" });
  const roots = load(html).root()[0].children;
  const elements = allElements(roots, MAX_NESTING);
  if (!elements) throw new FetchError(`it nests more than ${MAX_NESTING} elements deep`);
  const named = (name: string): Element[] => elements.filter((element) => element.name === name);
  const meta = (name: string): string =>
    named("meta").find(({ attribs }) => (attribs.name ?? attribs.property)?.toLowerCase() === name)?.attribs.content ??
    "";
  const base = resolveLink(named("base")[0]?.attribs.href ?? "", url) ?? url;
  const zones = findZones(elements);
  const anchors = findAnchors(elements, zones, base);
  const isWanted = (anchor: Anchor): boolean =>
    siteOf(anchor.url) !== siteOf(url) ||
    !(isBesideThePoint(anchor.url, anchor.text) || (isFacetOf(anchor.url, url) && !isPaging(anchor)));

  const heading =
    named("h1").find((element) => zones.get(element) === "content") ??
    named("h1").findLast(({ children }) => children.every((child) => child.type === "text"));
  const aside = anchors.filter((anchor) => !isWanted(anchor) || isPaging(anchor)).map(({ element }) => element);
  const unread = new Set<AnyNode>([...elements.filter((e) => zones.get(e) !== "content"), ...aside, ...named("title")]);
  const listings = findListings(
    anchors.filter(({ element }) => !unread.has(element)),
    heading,
    unread,
  );
  for (const { nodes } of listings) for (const node of nodes) unread.add(node);
  const entries = findEntries(elements, unread);

  const products = new Set(listings.filter(({ isProduct }) => isProduct).map((listing) => listing.url));
  const related = findRelated(elements);
  const heads = findHeads(anchors);
  const kindOf = (anchor: Anchor): Link["kind"] => {
    if (isPaging(anchor)) return "paging";
    if (products.has(anchor.url) || isProductUrl(anchor.url)) return "product";
    if (anchor.text.endsWith("@") || related.has(anchor.element)) return "related";
    return anchor.zone === "content" ? "content" : "menu";
  };
  const followed = anchors.filter(
    (anchor) =>
      siteOf(anchor.url) === siteOf(url) &&
      isWanted(anchor) &&
      !/^(footer|trail)$/.test(anchor.zone) &&
      !/\bnofollow\b/i.test(anchor.element.attribs.rel ?? ""),
  );
  const elsewhere = new Set(followed.filter((anchor) => kindOf(anchor) === "related").map((anchor) => anchor.url));
  const stated = readStructuredData(named("script"), base);
  const trail = anchors.filter(({ zone }) => zone === "trail").map((anchor) => anchor.url);
  const [title] = heading ? [heading] : named("title");
  return {
    url,
    title: title ? textOf(title) : "",
    summary: meta("description").replace(/\s+/g, " ").trim(),
    isProduct: stated.isProduct || meta("og:type") === "product",
    trail: stated.trail.length > trail.length ? stated.trail : trail,
    links: NO_FOLLOW.test(meta("robots"))
      ? []
      : followed.map((to) => ({ url: to.url, text: to.text, kind: kindOf(to), under: heads.get(to)?.url })),
    listings: listings.filter((one) => !elsewhere.has(one.url)).map(({ nodes: _, ...listing }) => listing),
    entries,
    prose: textBlocks(roots, heading ? unread.add(heading) : unread).filter(
      (text) => /\p{L}/u.test(text) && !isPrice(text),
    ),
  };
}

function isPaging({ element, text, zone }: Anchor): boolean {
  return zone === "pager" || /\b(next|prev)\b/.test(element.attribs.rel ?? "") || PAGING_TEXT.test(text);
}

/** The text of the list items that no listing took. They are added to `unread`, so that the prose lacks them. */
function findEntries(elements: readonly Element[], unread: Set<AnyNode>): string[] {
  return elements.flatMap((element) => {
    if (element.name !== "li" || [element, ...ancestors(element)].some((outer) => unread.has(outer))) return [];
    const text = textBlocks([element], unread).filter((block) => !isPrice(block));
    unread.add(element);
    return text.length > 0 ? text.join(" ") : [];
  });
}

/** The links under a heading such as "See also", or in a box of that class. */
function findRelated(elements: readonly Element[]): Set<Element> {
  const related = new Set<Element>();
  let scope: AnyNode | null = null;
  for (const element of elements) {
    const [first] = element.children;
    const announces =
      (first?.type === "text" && RELATED.test(first.data.trim())) || /related|see-?also/.test(hints(element));
    if (announces && element.name !== "a")
      scope = isHeading(element) || /^(b|strong)$/.test(element.name) ? element.parent : element;
    else if (isHeading(element)) scope = null;
    else if (element.name === "a" && ancestors(element).includes(scope as Element)) related.add(element);
  }
  return related;
}
