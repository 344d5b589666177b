import type { RequestListener } from "node:http";

export interface Entry {
  title: string;
  text: string;
}

/** Top categories, their subcategories, and what each of those lists. */
export type Tree = Record<string, Record<string, Entry[]>>;

/** A site as its pages by path and query. A layout's start page is at `/`. */
export type Layout = (tree: Tree) => Record<string, string>;

const slug = (name: string) => name.toLowerCase().replace(/\W+/g, "-");
const each = <T>(values: T[], render: (value: T, at: number) => string) => values.map(render).join("\n");
const a = (href: string, text: string) => `<a href="${href}">${text}</a>`;
const ul = <T>(values: T[], render: (value: T) => string) =>
  `<ul>${each(values, (one) => `<li>${render(one)}</li>`)}</ul>`;
const outside = ({ title }: Entry) => `https://${slug(title)}.example/`;
const tops = (tree: Tree) => Object.keys(tree);
const subs = (tree: Tree, top: string) => Object.keys(tree[top]);
const leaves = (tree: Tree) => tops(tree).flatMap((top) => subs(tree, top).map((sub) => [top, sub] as const));
const html = (title: string, body: string, head = "") =>
  `<!doctype html><html><head><title>${title} | Example</title>${head}</head><body>${body}</body></html>`;
const SLOGAN = "<p>The friendliest place on the whole web, since 1999.</p>";
const STORY = "<h1>Our story</h1><p>We began in a garage with one friend and a dog.</p>";

/** Nested URLs, a preview of subcategories at the top, counts, cross-references and numbered pages. */
const openDirectory: Layout = (tree) => {
  const url = (...names: string[]) => `/${names.map(slug).join("/")}/`;
  const page = (title: string, body: string) =>
    html(
      title,
      `<nav>${each(tops(tree), (top) => a(url(top), top))} ${a("/about", "About")} ${a("/story", "Our story")}</nav>
       <h1>${title}</h1>${body}${SLOGAN}<footer>${a("/legal", "Small print")}</footer>`,
    );
  const site: Record<string, string> = {
    "/": page(
      "Directory",
      each(tops(tree), (top) => `<h2>${a(url(top), top)}</h2>${a(url(top, subs(tree, top)[0]), subs(tree, top)[0])}`),
    ),
    "/story": page("Our story", STORY),
  };
  for (const top of tops(tree)) {
    const [otherTop, otherSub] = leaves(tree).findLast(([other]) => other !== top) ?? [];
    const seeAlso = `<h2>See also</h2>${ul([otherSub], (sub = "") => a(url(otherTop ?? "", sub), `${otherTop}: ${sub}`))}`;
    site[url(top)] = page(
      top,
      ul(subs(tree, top), (sub) => `${a(url(top, sub), sub)} (${tree[top][sub].length})`) + seeAlso,
    );
  }
  for (const [top, sub] of leaves(tree)) {
    const listed = (entries: Entry[]) => ul(entries, (entry) => `${a(outside(entry), entry.title)} - ${entry.text}`);
    const sponsor = ul([0], () => `${a("https://sponsor.example/", "Our sponsor")} - Cheap hosting for all.`);
    const pager = `<p>${a("?page=1", "1")} ${a("?page=2", "2")} ${a("?sort=date", "Newest")}</p>`;
    site[url(top, sub)] = page(sub, sponsor + listed(tree[top][sub].slice(0, 2)) + pager);
    site[`${url(top, sub)}?page=2`] = page(sub, sponsor + listed(tree[top][sub].slice(2)) + pager);
  }
  return site;
};

/** A script with ids in the query, tables for layout, no class or landmark, and listings as `entry` writes them. */
const oldScript =
  (render: (entries: Entry[]) => string): Layout =>
  (tree) => {
    const url = (...names: string[]) => `/index.php?cat=${names.map(slug).join("_")}`;
    const page = (title: string, body: string) =>
      html(
        title,
        `<table><tr><td>${a("/", "Home")}<br>${each(tops(tree), (top) => `${a(url(top), top)}<br>`)}</td>
         <td><h1>${title}</h1>${body}</td></tr></table>${SLOGAN}`,
      );
    const site: Record<string, string> = { "/": page("Links", "") };
    for (const top of tops(tree))
      site[url(top)] = page(
        top,
        each(subs(tree, top), (sub) => `${a(url(top, sub), sub)}<br>`),
      );
    for (const [top, sub] of leaves(tree)) {
      site[url(top, sub)] = page(sub, `${render(tree[top][sub])}<p>${a(url(top), `Back to ${top}`)}</p>`);
    }
    return site;
  };

/** Every listing is a bare link to a page of the site, which holds the text. */
const magazine: Layout = (tree) => {
  const url = (...names: string[]) => `/${names.map(slug).join("/")}.html`;
  const page = (title: string, body: string) =>
    html(
      title,
      `<header>${a("/", "Example")}${SLOGAN}</header><main><h1>${title}</h1>${body}<p>Share this with a friend today.</p></main>`,
    );
  const site: Record<string, string> = {
    "/": page(
      "Magazine",
      ul(tops(tree), (top) => a(url(top), top)),
    ),
  };
  for (const top of tops(tree))
    site[url(top)] = page(
      top,
      ul(subs(tree, top), (sub) => a(url(top, sub), sub)),
    );
  for (const [top, sub] of leaves(tree)) {
    const story = ({ title }: Entry) => a(url("stories", title), title);
    site[url(top, sub)] = page(sub, ul(tree[top][sub], story));
    for (const entry of tree[top][sub]) {
      const more = `<h2>Read next</h2>${ul(tree[top][sub].filter((other) => other !== entry).slice(0, 1), story)}`;
      site[url("stories", entry.title)] = page(entry.title, `<p>${entry.text}</p>${more}`);
    }
  }
  return site;
};

/** Flat URLs and product cards. The levels show in a nested menu, in breadcrumbs or only in JSON-LD. */
const shop =
  (levels: "menu" | "breadcrumbs" | "json"): Layout =>
  (tree) => {
    const url = (...names: string[]) => `/collections/${names.map(slug).join("-")}`;
    const menu =
      levels === "menu"
        ? ul(
            tops(tree),
            (top) => `${a(url(top), top)}<div>${ul(subs(tree, top), (sub) => a(url(top, sub), sub))}</div>`,
          )
        : ul([...leaves(tree), ...tops(tree).map((top) => [top])], (names) => a(url(...names), names.at(-1) ?? ""));
    const page = (title: string, body: string, above: string[] = [], head = "") => {
      const crumbs = ["/", ...above.map((top) => url(top))];
      const items = crumbs.map((item, at) => ({ "@type": "ListItem", position: at + 1, item }));
      const json = JSON.stringify({ "@type": "BreadcrumbList", itemListElement: items });
      return html(
        title,
        `<div class="cookie-banner">We use cookies.</div>
         <div class="site-header"><div class="menu">${menu}${a("/collections", "Shop all")}${a("/cart", "Cart (0)")}
         ${a("/pages/story", "Our story")}</div></div>
         <div class="breadcrumb">${each(levels === "breadcrumbs" ? crumbs : ["/"], (crumb) => a(crumb, "Up"))}</div>
         <div><h1>${title}</h1>${body}</div>${SLOGAN}`,
        head + (levels === "json" ? `<script type="application/ld+json">${json}</script>` : ""),
      );
    };
    const card = ({ title }: Entry, at: number) =>
      `<div class="product-card">${a(`/products/${slug(title)}`, '<img src="x.jpg" alt="">')}
       <div class="info">${a(`/brands/acme${at}`, "")}<h3>${a(`/products/${slug(title)}`, title)}</h3>
       <span class="price">$${at}9.00</span><span class="badge">Free delivery</span></div>
       ${a(`?add-to-cart=${at}`, "Buy")}<button>Compare</button></div>`;
    const grid = (entries: Entry[]) => `${a("?color=red", "Red")}<div class="grid">${each(entries, card)}</div>`;
    const bestseller = grid(tree[tops(tree)[0]][subs(tree, tops(tree)[0])[0]].slice(0, 1));
    const site: Record<string, string> = {
      "/": page("Welcome", bestseller),
      "/collections": page(
        "Shop all",
        ul(tops(tree), (top) => a(url(top), top)),
      ),
      "/pages/story": page("Our story", STORY),
    };
    for (const top of tops(tree)) site[url(top)] = page(top, grid(tree[top][subs(tree, top)[1]].slice(0, 1)));
    for (const [top, sub] of leaves(tree)) {
      const entries = tree[top][sub];
      const pager = `<nav class="pagination">${a(`${url(top, sub)}/page/2`, "Next")}</nav>`;
      site[url(top, sub)] = page(sub, grid(entries.slice(0, 2)) + pager, [top]);
      site[`${url(top, sub)}/page/2`] = page(sub, grid(entries.slice(2)), [top]);
      for (const { title, text } of entries) {
        const head = '<meta property="og:type" content="product">';
        site[`/products/${slug(title)}`] = page(
          title,
          `<p>${text}</p><p>Returns are free for a month.</p>${bestseller}`,
          [top],
          head,
        );
      }
    }
    return site;
  };

const link = (entry: Entry) => a(outside(entry), entry.title);

export const LAYOUTS: Record<string, Layout> = {
  "an open directory": openDirectory,
  "links and line breaks": oldScript((all) => each(all, (entry) => `${link(entry)}: ${entry.text}<br>`)),
  "a definition list": oldScript((all) => `<dl>${each(all, (entry) => `<dt>${link(entry)}<dd>${entry.text}`)}</dl>`),
  "headings and paragraphs": oldScript((all) => each(all, (entry) => `<h3>${link(entry)}</h3><p>${entry.text}</p>`)),
  "table rows": oldScript(
    (all) => `<table>${each(all, (one) => `<tr><td>${link(one)}</td><td>${one.text}</td></tr>`)}</table>`,
  ),
  "links that wrap their cards": oldScript((all) =>
    each(all, (entry) => `<div>${a(outside(entry), `<h4>${entry.title}</h4><p>${entry.text}</p>`)}</div>`),
  ),
  "a magazine": magazine,
  "a shop with a nested menu": shop("menu"),
  "a shop with breadcrumbs": shop("breadcrumbs"),
  "a shop with JSON-LD": shop("json"),
};

export function siteHandler(site: Record<string, string>): RequestListener {
  return ({ url = "" }, response) => {
    const found = Object.hasOwn(site, url) ? site[url] : undefined;
    response
      .writeHead(found ? 200 : 404, { "content-type": url === "/robots.txt" ? "text/plain" : "text/html" })
      .end(found);
  };
}

const entries = (...lines: string[]) =>
  lines.map((line) => ({ title: line.split(": ")[0], text: line.split(": ")[1] }));

export const TREE: Tree = {
  Sport: {
    Football: entries(
      "Goal Weekly: Match reports on every striker, goalkeeper and penalty.",
      "The Terrace: Supporters discuss the league, the referee and the cup.",
      "Boot Room: Coaching drills for midfielders, with corner kicks.",
    ),
    Sailing: entries(
      "Harbour Notes: Regatta results, with the yachts and their crews.",
      "Close Hauled: How to trim a sail and tack into a strong wind.",
      "Keel and Mast: Reviews of dinghies, rigging and anchors for skippers.",
    ),
  },
  Science: {
    Astronomy: entries(
      "Night Sky: A telescope guide to planets, comets and galaxies.",
      "Orbit Log: News of moons, eclipses and the nearest stars.",
      "Dark Site: Observatory pictures of nebulae and meteor showers.",
    ),
    "Plants & Fungi": entries(
      "Leaf Key: Identify trees and ferns by their leaves and seeds.",
      "Spore Print: Mushrooms and lichens of the forest floor.",
      "Petal Press: Botanists describe flowers, pollen and roots.",
    ),
  },
  Food: {
    Baking: entries(
      "Crumb: Sourdough bread recipes, from flour to the oven.",
      "Whisk: Cakes, pastry and icing for the home baker.",
      "Proof Box: Yeast, kneading and how long dough must rise.",
    ),
    Cheese: entries(
      "Rind: Cheddar, brie and other cheeses from small dairies.",
      "Curd Club: Make your own from milk, rennet and salt.",
      "Cellar Aged: Tasting notes on blue and goat cheese.",
    ),
  },
};
