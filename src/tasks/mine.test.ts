import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { serveOnLoopback } from "../io/loopback.testing.ts";
import { LAYOUTS, siteHandler, TREE } from "../mining/layouts.testing.ts";
import { mine } from "./mine.ts";

const SITE = LAYOUTS["an open directory"](TREE);
const listing = (text: string) => `<ul><li><a href="https://x.example/">${text}</a></ul>`;

/** The directory, with some paths answered in another way. */
function serve(special: Record<string, RequestListener> = {}, site = SITE) {
  return serveOnLoopback((request, response) => (special[request.url ?? ""] ?? siteHandler(site))(request, response));
}
const status =
  (code: number, headers = {}): RequestListener =>
  (_, response) =>
    response.writeHead(code, headers).end();

test("robots.txt is obeyed, also where a redirect leads", async () => {
  const robots = "User-agent: *\nDisallow: /\n\nUser-agent: shelfmark\nDisallow: /food/";
  const moved = status(301, { location: "/food/cheese/" });
  const { origin, requests } = await serve({ "/sport/sailing/": moved }, { ...SITE, "/robots.txt": robots });
  const { categories, skipped } = await mine(origin, { delay: 0 });
  expect(categories).toEqual(["Science > Astronomy", "Science > Plants & Fungi", "Sport > Football"]);
  expect(requests.filter((path) => path.startsWith("/food"))).toEqual([]);
  expect(skipped).toContainEqual({ url: `${origin}/food/`, reason: "robots.txt forbids it" });
});

test("a site whose robots.txt fails is not crawled", async () => {
  const { origin, requests } = await serve({ "/robots.txt": status(500) });
  await expect(mine(origin, { delay: 0 })).rejects.toThrow("robots.txt cannot be read");
  expect([...new Set(requests)]).toEqual(["/robots.txt"]);
});

test("a long Crawl-delay holds back the next request", async () => {
  const { origin, requests } = await serve({}, { ...SITE, "/robots.txt": "User-agent: *\nCrawl-delay: 3600" });
  const stop = new AbortController();
  const onNotice = () => setTimeout(() => stop.abort(), 200);
  await expect(mine(origin, { delay: 0, signal: stop.signal, onNotice })).rejects.toMatchObject({ name: "AbortError" });
  expect(requests).toEqual(["/robots.txt"]);
});

test("errors, loops, huge pages and other sites cost only their own pages", async () => {
  const other = await serve();
  const { origin } = await serve({
    "/sport/football/": status(302, { location: other.origin }),
    "/sport/sailing/": status(302, { location: "/sport/sailing/" }),
    "/food/baking/": (_, response) => response.end("x".repeat(6e6)),
    "/food/cheese/": (_, response) => response.end("<div>".repeat(5000)),
    "/science/astronomy/": status(500),
  });
  const { categories, skipped, complete } = await mine(origin, { delay: 0 });
  expect([categories, other.requests, complete]).toEqual([["Science > Plants & Fungi"], [], false]);
  const reasons = skipped.map(({ reason }) => reason).join();
  for (const reason of ["another site", "redirects more", "5 MB", "nests", "500"]) expect(reasons).toContain(reason);
});

test("links that make up new pages without end come to an end", async () => {
  const { origin, requests } = await serveOnLoopback(({ url = "" }, response) => {
    const next = Number(/page=(\d+)/.exec(url)?.[1] ?? 1) + 1;
    response.end(
      `<h1>${url.split("?")[0]}</h1><p>${url.split("?")[0].replaceAll("/", " and so ")}</p><a href="deeper/">Deeper</a><a href="?page=${next}">Next</a>`,
    );
  });
  const { limited, categories } = await mine(origin, { delay: 0 });
  expect([limited, categories]).toEqual([false, ["Deeper", "Deeper > Deeper"]]);
  expect(requests.length).toBeLessThan(20);
});

test.each([
  ["text/html; charset=windows-1252", "", "latin1"],
  ["text/html", '<meta charset="iso-8859-1">', "latin1"],
  ["text/html", "", "utf8"],
] as const)("a page sent as %s with %j is decoded", async (type, meta, encoding) => {
  const { origin } = await serveOnLoopback(({ url }, response) => {
    const body = url === "/" ? '<a href="/a">Niños</a>' : listing("Leçon");
    response.writeHead(200, { "content-type": type }).end(Buffer.from(meta + body, encoding));
  });
  expect((await mine(origin, { delay: 0 })).pages).toMatchObject([{ category: "Niños", title: "Leçon" }]);
});

test.each([
  ["index, max-image-preview: none", "", true],
  ["none", "", false],
  ["noindex, NOFOLLOW", "", false],
  ["all", "noopener NoFollow", false],
])("with robots set to %j and rel to %j, a link is followed: %s", async (robots, rel, followed) => {
  const home = `<meta name="robots" content="${robots}"><a rel="${rel}" href="/a">Boats</a>`;
  const { origin, requests } = await serve({}, { "/": home, "/a": listing("Harbour Notes") });
  await mine(origin, { delay: 0 }).catch(() => {});
  expect(requests).toEqual(["/robots.txt", "/", ...(followed ? ["/a"] : [])]);
});

test("an interrupted run goes on where it stopped, and gives the same file", async () => {
  const { origin, requests } = await serve();
  const [whole, output] = ["whole.csv", "resumed.csv"].map((name) => join(tempFolder(), name));
  await mine(origin, { delay: 0, output: whole });
  const all = requests.splice(0);

  const stop = new AbortController();
  const onProgress = ({ done }: { done: number }) => done === 6 && stop.abort();
  await expect(mine(origin, { delay: 0, output, signal: stop.signal, onProgress })).rejects.toThrow();
  expect(existsSync(output)).toBe(false);
  appendFileSync(`${output}.resume`, '\n["a line cut sh');
  await mine(origin, { delay: 0, output });
  expect(requests.filter((path) => path !== "/robots.txt")).toEqual(all.slice(1));
  expect([readFileSync(output, "utf8"), existsSync(`${output}.resume`)]).toEqual([readFileSync(whole, "utf8"), false]);
});

test("the page limit leaves out later pages of lists before it leaves out a category", async () => {
  const { origin, requests } = await serve();
  const { categories, limited } = await mine(origin, { delay: 0, maxPages: 11 });
  expect([categories.length, limited, requests.length]).toEqual([6, true, 12]);
});

test("a site that asks for a long wait ends the run", async () => {
  const { origin, requests } = await serve({ "/science/": status(429, { "retry-after": "3600" }) });
  await expect(mine(origin, { delay: 0 })).rejects.toThrow("Run the same command later");
  expect(requests.at(-1)).toBe("/science/");
});

test("a start that is no directory gets a reason", async () => {
  const { origin } = await serve({}, { "/": "<div id=app></div>" });
  await expect(mine(origin, { delay: 0 })).rejects.toThrow("no category with any text");
  await expect(mine(`${origin}/missing`, { delay: 0 })).rejects.toThrow("404");
  await expect(mine("shop")).rejects.toThrow("not a web address");
});
