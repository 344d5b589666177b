import type { AnyNode, Element } from "domhandler";
import type { Anchor } from "./anchors.ts";
import { ancestors, hints, isElement, isHeading, textBlocks } from "./dom.ts";
import type { Listing } from "./page.ts";

const ENTRY_TAG = /^(li|tr|article|dt)$/;
const ENTRY_CLASS = /(^|\s)([a-z]+[-_]+)?(item|card|product|listing|result|entry|site|tile)(\s|$)/;
const PRICE = /[$€£¥₹]\s?\d|\d\s?([$€£]|(USD|EUR|GBP|CHF|kr|zł)(?!\p{L}))/u;
/** A card has links besides its title: the brand, the reviews, a second picture. */
const LINKS_PER_CARD = 4;
const NODES_PER_CARD = 60;

export interface FoundListing extends Listing {
  readonly nodes: readonly AnyNode[];
}

/** The targets linked under each element, counted only as far as telling a card from a list needs. */
type Targets = ReadonlyMap<AnyNode, ReadonlySet<string>>;

/** Finds the text that belongs to each link of a page's content. `unread` nodes give no text. */
export function findListings(
  anchors: readonly Anchor[],
  title: Element | undefined,
  unread: ReadonlySet<AnyNode>,
): FoundListing[] {
  const targets = new Map<AnyNode, Set<string>>();
  for (const { element, url } of anchors) {
    for (const holder of [element, ...ancestors(element)]) {
      const urls = targets.get(holder) ?? new Set();
      if (urls.size <= LINKS_PER_CARD) targets.set(holder, urls.add(url));
    }
  }
  const pageWide = new Set(title ? [title, ...ancestors(title)] : []);
  const inContainer = new Map<Element, Anchor[]>();
  for (const anchor of anchors) {
    const container = containerOf(anchor, targets, pageWide);
    if (!inContainer.get(container)?.push(anchor)) inContainer.set(container, [anchor]);
  }
  const skipped = new Set([...unread, ...inContainer.keys()]);
  return [...inContainer].flatMap(([container, held]) => {
    const named = held.filter(({ text }) => text);
    const anchor = named.find(({ element }) => isTitle(element)) ?? named[0] ?? held[0];
    if (isInSentence(anchor.element)) return [];
    const isEntry = isEntryElement(container);
    const nodes = [container, ...(isEntry && container.name !== "dt" ? [] : textAfter(container, targets))];
    const inside = container === anchor.element ? [] : container.children;
    const all = [
      ...textBlocks([anchor.element], unread).filter((block) => !isStartOf(anchor.text, block)),
      ...textBlocks([...inside, ...nodes.slice(1)], skipped.add(anchor.element)),
    ];
    const isProduct = /Product$/.test(container.attribs.itemtype ?? "") || all.some(isPrice);
    const blocks = all
      .filter((block) => !isPrice(block))
      .map(tidy)
      .filter((block) => block !== anchor.text);
    return { url: anchor.url, title: anchor.text, blocks: blocks.filter(Boolean), isEntry, isProduct, nodes };
  });
}

function isStartOf(title: string, block: string): boolean {
  return title.startsWith(block.replace(/\s?(\.\.\.|…)$/, ""));
}

export function isPrice(block: string): boolean {
  return block.length < 30 && PRICE.test(block);
}

function isEntryElement(element: Element): boolean {
  return ENTRY_TAG.test(element.name) || ENTRY_CLASS.test(hints(element));
}

function isTitle(anchor: Element): boolean {
  return [anchor, ...ancestors(anchor).slice(0, 1)].some((part) => isHeading(part) || /title|name/.test(hints(part)));
}

/** The entry that a link is in, or else the most that surrounds this link and no other. */
function containerOf({ element }: Anchor, targets: Targets, pageWide: ReadonlySet<Element>): Element {
  let container = element;
  for (const outer of ancestors(element).slice(0, 8)) {
    const links = targets.get(outer)?.size ?? 0;
    if (ENTRY_TAG.test(container.name) || pageWide.has(outer) || links > LINKS_PER_CARD) break;
    if (/^(body|main|[uod]l|table|tbody)$/.test(outer.name) || outer.children.length > NODES_PER_CARD) break;
    if (links === 1) container = outer;
    else if (isEntryElement(container)) break;
    else if (isEntryElement(outer) && !holdsSeveral(outer, targets)) return outer;
  }
  return container;
}

/** Whether an element's linked children are alike, as a list's are and a card's are not. */
function holdsSeveral(element: Element, targets: Targets): boolean {
  const linked = element.children.filter((child) => targets.has(child)) as Element[];
  const kinds = new Set(linked.map((child) => `${child.name} ${child.attribs.class}`));
  return (
    linked.length > 1 && (linked.filter(isHeading).length > 1 || (kinds.size === 1 && !/^(a|td)$/.test(linked[0].name)))
  );
}

/** What follows a term, a heading or a bare link, up to the next of those. */
function textAfter(container: Element, targets: Targets): AnyNode[] {
  if (!isHeading(container) && !/^(dt|a|b|strong)$/.test(container.name)) return [];
  const nodes: AnyNode[] = [];
  for (let node = container.next; node && !targets.has(node); node = node.next) {
    if (isElement(node) && (isHeading(node) || /^(dt|hr|[uo]l)$/.test(node.name))) break;
    nodes.push(node);
  }
  return nodes;
}

function isInSentence({ prev, parent }: Element): boolean {
  return prev?.type === "text" && /\p{L}\s+\p{L}/u.test(prev.data) && isElement(parent) && parent.name !== "li";
}

/** Takes off the dash after a title. A count or a rating is no description. */
function tidy(block: string): string {
  const rest = block.replace(/^[\s\-–—:|·,]+/, "");
  return /\p{L}/u.test(rest) ? rest : "";
}
