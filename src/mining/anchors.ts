import type { Element } from "domhandler";
import { allElements, ancestors, hints, isHeading, textBlocks, textOf } from "./dom.ts";
import { resolveLink } from "./urls.ts";
import type { Zone } from "./zones.ts";

export interface Anchor {
  readonly element: Element;
  readonly url: string;
  readonly text: string;
  readonly zone: Zone;
}

export function findAnchors(elements: readonly Element[], zones: ReadonlyMap<Element, Zone>, base: string): Anchor[] {
  return elements.flatMap((element) => {
    const { href } = element.attribs;
    const url = element.name === "a" && href && !href.startsWith("#") ? resolveLink(href, base) : undefined;
    const zone = zones.get(element) ?? "content";
    return url && zone !== "unseen" ? { element, url, text: anchorText(element), zone } : [];
  });
}

/** A link may wrap a whole card, of which only the heading is its name. A name that is cut short is often whole in `title`. */
function anchorText(anchor: Element): string {
  if (anchor.attribs.title && /(\.\.\.|…)$/.test(textOf(anchor))) return anchor.attribs.title;
  const inside = allElements(anchor.children, Number.POSITIVE_INFINITY) ?? [];
  const heading = inside.find((element) => isHeading(element) || /title|name/.test(hints(element)));
  return (heading && textOf(heading)) || textBlocks([anchor]).find((block) => /\p{L}/u.test(block)) || textOf(anchor);
}

/** For each link in a nested list or under a linked heading, the link that heads it. */
export function findHeads(anchors: readonly Anchor[]): Map<Anchor, Anchor> {
  const firstIn = new Map<Element, Anchor>();
  const heads = new Map<Anchor, Anchor>();
  const inHeading = ({ element }: Anchor): boolean =>
    ancestors(element)
      .slice(0, 2)
      .some((outer) => isHeading(outer) || /^(dt|b|strong|summary)$/.test(outer.name));
  for (const anchor of anchors) {
    const around = ancestors(anchor.element);
    for (const element of around) if (!firstIn.has(element)) firstIn.set(element, anchor);
    const group = around.slice(0, 6).find((element, at) => {
      const first = firstIn.get(element) ?? anchor;
      if (first === anchor) return false;
      return element.name === "li" && around.slice(0, at).some(({ name }) => name === "li")
        ? true
        : at < 3 && !/^(body|main|header|nav|[uod]l)$/.test(element.name) && inHeading(first) && !inHeading(anchor);
    });
    const head = group && firstIn.get(group);
    if (head && head.url !== anchor.url && head.zone === anchor.zone) heads.set(anchor, head);
  }
  return heads;
}
