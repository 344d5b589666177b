const TRACKING = /^(utm_\w+|fbclid|gclid|ref|s?session_?id|phpsessid|jsessionid|oscsid|_pos|_sid|_ss)$/i;
/** A short `sid` is a section's id, and a long one a session's. */
const SESSION = /^sid=\w{16,}$/i;
const FACET =
  /^(sort\w*|order\w*|limit|per_?page|view|mode|display|filter.*|(min_|max_)?price|colou?r|size|brand|q|s|search|query|lang|locale|currency|print|share|variant|product_list_\w+)$/i;
const NOT_A_PAGE =
  /\.(jpe?g|png|gif|webp|avif|svg|ico|pdf|zip|gz|exe|dmg|mp[34]|css|js|json|xml|rss|atom|txt|docx?|xlsx?)$/i;
const SERVICE_WORDS =
  "about( us)?|contact( us)?|log ?(in|out)|sign ?(in|up|out)|register|(my )?account|(shopping )?cart|checkout|wishlist|" +
  "privacy( policy)?|terms( (of (use|service)|and conditions))?|cookie policy|imprint|impressum|" +
  "site ?map|(add|submit|suggest)( an?)? (site|url|link|listing)|add to (cart|bag|basket|wishlist)|" +
  "quick view|contacto|carrito|mi cuenta|aviso legal|quiénes somos|kontakt|warenkorb|datenschutz|panier|mentions légales";
const SERVICE = new RegExp(`^(${SERVICE_WORDS})$`, "i");
/** These are also categories in directories, where they lie deeper than the site's own pages. */
const SERVICE_OR_TOPIC = /^(search|help|faqs?|newsletter|blog)$/i;

/** A link's target without its fragment and tracking parameters, if it is a web address. */
export function resolveLink(href: string, base: string): string | undefined {
  const url = URL.parse(href, base);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  url.hash = "";
  for (const [name, value] of [...url.searchParams]) {
    if (TRACKING.test(name) || SESSION.test(`${name}=${value}`)) url.searchParams.delete(name);
  }
  return url.href;
}

/** The host, with its port, and with or without `www.`. */
export function siteOf(url: string): string {
  return new URL(url).host.replace(/^www\./, "");
}

/** Equal for the usual spellings of one page: with a closing slash, as `index.html`, or as page 1. */
export function pageKey(address: string): string {
  const url = new URL(address);
  if (url.searchParams.get("page") === "1") url.searchParams.delete("page");
  url.searchParams.sort();
  const path = url.pathname.replace(/\/((index|default)\.\w{3,4}|page\/1\/?)?$/i, "");
  return siteOf(address) + path + url.search;
}

/** The keys that a page's parents would have if the site's URLs nest, the nearest first. */
export function keysAbove(key: string): string[] {
  const query = key.indexOf("?");
  const segments = (query < 0 ? key : key.slice(0, query)).split("/");
  return segments
    .slice(1)
    .map((_, at) => segments.slice(0, at + 1).join("/"))
    .reverse()
    .flatMap((path) => [path, `${path}.html`]);
}

/** Whether a link leads to a file, or to a page such as the cart. */
export function isBesideThePoint(address: string, text: string): boolean {
  const url = new URL(address);
  const names = url.pathname.split("/").filter(Boolean);
  const last = (names.at(-1) ?? "").replace(/\.\w+$/, "").replace(/[-_]/g, " ");
  if (NOT_A_PAGE.test(url.pathname) || /add[-_]to/i.test(url.search)) return true;
  return [text, last].some((words) => SERVICE.test(words) || (names.length <= 1 && SERVICE_OR_TOPIC.test(words)));
}

/** Whether a link only sorts or filters the page that it is on. */
export function isFacetOf(address: string, pageAddress: string): boolean {
  const [url, page] = [new URL(address), new URL(pageAddress)];
  const changed = [...url.searchParams].filter(([name, value]) => page.searchParams.get(name) !== value);
  const isFacet = ([name, value]: [string, string]): boolean => FACET.test(name) || /^(asc|desc)$/i.test(value);
  const staysHere = changed.every((param) => isFacet(param) || /^(page|p)$/.test(param[0]));
  return changed.some(isFacet) && staysHere && page.pathname.startsWith(url.pathname);
}

export function isProductUrl(url: string): boolean {
  return /\/(product|producto|produit|produkt|p|dp|item)\/[^/]+\/?$/.test(new URL(url).pathname);
}
