import type { Element } from "domhandler";
import { ancestors, hints, isElement } from "./dom.ts";

/** The part of a page that an element is in. Only `content` gives text. */
export type Zone = "content" | "menu" | "trail" | "pager" | "footer" | "unseen";

const UNSEEN = /^(head|script|style|noscript|template|svg|iframe|select|button|label|textarea|dialog)$/;
const MENU = /(^|\s)((main|site|top|primary|mega|side)[-_]?)?(nav|navbar|navigation|menu|sidebar|masthead)(\s|$)/;
const NOTICE =
  /(^|\s)(cookie[-_](banner|notice|bar|consent)|sr-only|visually-hidden|screen-reader-text|skip-link)(\s|$)/;

export function findZones(elements: readonly Element[]): Map<Element, Zone> {
  // A wrapper's class often names what lies beside the content, as in "page sidebar".
  const main = elements.find(({ name, attribs }) => name === "main" || attribs.role === "main");
  const wrappers = new Set(main ? [main, ...ancestors(main)] : []);
  const zones = new Map<Element, Zone>();
  for (const element of elements) {
    const outer = (isElement(element.parent) && zones.get(element.parent)) || "content";
    const open = (outer === "content" || outer === "menu") && !wrappers.has(element);
    zones.set(element, (open && ownZone(element)) || outer);
  }
  return zones;
}

function ownZone(element: Element): Zone | undefined {
  const { name, attribs } = element;
  if (name === "html" || name === "body") return undefined;
  const hint = hints(element);
  if (UNSEEN.test(name) || NOTICE.test(hint)) return "unseen";
  if (/(^|[\s_-])(bread-?)?crumbs?(\s|$|[_-])/.test(hint) || attribs.itemtype?.endsWith("BreadcrumbList"))
    return "trail";
  if (/(^|[\s_-])(pagination|pager|paging|page-numbers)(\s|$|[_-])/.test(hint)) return "pager";
  if (/^(nav|aside)$/.test(name) || attribs.role === "navigation" || MENU.test(hint)) return "menu";
  const part = /^(header|footer)$/.exec(name) ?? /(?:^|\s)(?:site-|page-)?(header|footer)(?:\s|$)/.exec(hint);
  // A card or an article has a header and a footer of its own.
  if (!part || ancestors(element).some((outer) => /^(main|article|section|li)$/.test(outer.name))) return undefined;
  return part[1] === "footer" ? "footer" : "menu";
}
