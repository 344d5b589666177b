import type { Link, Page } from "./page.ts";
import type { Site } from "./site.ts";

/** A start below the top of a site keeps the crawl to its branch: the URLs under it, or else its own links. */
export function scopeOf(site: Site, start: Page): (link: Link) => boolean {
  const key = site.key(start.url);
  if (!/[/?]/.test(key)) return () => true;
  const prefix = `${key.replace(/\.html$/, "")}/`;
  const isUnder = ({ url }: Link): boolean => site.key(url).startsWith(prefix);
  const content = start.links.filter(({ kind }) => kind === "content");
  if (content.some(isUnder)) return isUnder;
  const own = withoutSiteMenu(site, start, content);
  if (own.length === 0) return () => true;
  const outside = new Set([...start.links.map(({ url }) => url), ...start.trail].map((url) => site.key(url)));
  for (const { url } of own) outside.delete(site.key(url));
  return ({ url, kind }) => kind !== "related" && !outside.has(site.key(url));
}

/** A menu that no markup sets off shows by being on the home page too, and on every page that it leads to. */
function withoutSiteMenu(site: Site, start: Page, links: readonly Link[]): Link[] {
  const home = site.at(new URL("/", start.url).href);
  if (!home || home === start) return [...links];
  const linked = [home, ...links.flatMap(({ url }) => site.at(url) ?? [])].map(
    (page) => new Set(page.links.map(({ url }) => site.key(url))),
  );
  return links.filter(({ url }) => site.at(url) !== home && !linked.every((keys) => keys.has(site.key(url))));
}
