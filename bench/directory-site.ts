import { once } from "node:events";
import { createServer, type Server } from "node:http";

const LISTINGS_PER_PAGE = 50;

export interface SiteListing {
  readonly top: string;
  readonly sub: string;
  readonly title: string;
  readonly description: string;
}

function text(value: string): string {
  return value.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
}

function path(...names: string[]): string {
  return `/${names.map(encodeURIComponent).join("/")}/`;
}

function link(href: string, label: string): string {
  return `<a href="${href}">${text(label)}</a>`;
}

/** A directory of two levels with the usual clutter: a menu, a sponsor, a footer, and lists split into pages. */
function renderSite(listings: readonly SiteListing[]): Map<string, string> {
  const tops = [...new Set(listings.map(({ top }) => top))];
  const menu = tops.map((top) => link(path(top), top)).join(" ");
  const page = (title: string, items: readonly string[], next = ""): string =>
    `<!doctype html><title>${text(title)}</title><nav>${menu}</nav><h1>${text(title)}</h1>
     <p>This directory is kept by volunteers, and you can become one.</p>
     <ul><li>${link("https://sponsor.example/", "Sponsor")} - Hosting for small sites.</li>
     ${items.map((item) => `<li>${item}</li>`).join("\n")}</ul>${next}<footer>${link("/about", "About")}</footer>`;
  const site = new Map([["/", page("Directory", [])]]);
  let serial = 0;
  for (const top of tops) {
    const under = listings.filter((listing) => listing.top === top);
    const subs = [...new Set(under.map(({ sub }) => sub))];
    site.set(
      path(top),
      page(
        top,
        subs.map((sub) => link(path(top, sub), sub)),
      ),
    );
    for (const sub of subs) {
      const items = under
        .filter((listing) => listing.sub === sub)
        .map(({ title, description }) => `${link(`https://site${++serial}.example/`, title)} - ${text(description)}`);
      for (let number = 1; items.length > 0; number++) {
        const shown = items.splice(0, LISTINGS_PER_PAGE);
        const next = items.length > 0 ? link(`?page=${number + 1}`, "Next") : "";
        site.set(path(top, sub) + (number > 1 ? `?page=${number}` : ""), page(sub, shown, next));
      }
    }
  }
  return site;
}

export async function serveDirectory(listings: readonly SiteListing[]): Promise<Server> {
  const site = renderSite(listings);
  const server = createServer(({ url = "" }, response) => {
    response.writeHead(site.has(url) ? 200 : 404, { "content-type": "text/html; charset=utf-8" }).end(site.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}
