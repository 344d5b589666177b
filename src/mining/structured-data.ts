import type { Element } from "domhandler";
import { z } from "zod";
import { resolveLink } from "./urls.ts";

const Thing = z.looseObject({ "@type": z.unknown().optional(), "@graph": z.array(z.unknown()).optional() });
const Breadcrumbs = z.object({
  "@type": z.literal("BreadcrumbList"),
  itemListElement: z.array(
    z.object({
      position: z.coerce.number().catch(0),
      item: z.union([z.string(), z.object({ "@id": z.string() }).transform((item) => item["@id"])]).catch(""),
    }),
  ),
});

/** What a page's JSON-LD says of its place in the site, and of whether it shows one product. */
export function readStructuredData(scripts: readonly Element[], base: string): { trail: string[]; isProduct: boolean } {
  const things = scripts
    .filter(({ attribs }) => attribs.type === "application/ld+json")
    .flatMap(({ children: [text] }) => (text?.type === "text" ? parseJson(text.data) : []))
    .flatMap((value) => Thing.safeParse(value).data?.["@graph"] ?? [value]);
  const crumbs = things.flatMap((thing) => Breadcrumbs.safeParse(thing).data ?? [])[0]?.itemListElement ?? [];
  return {
    trail: crumbs
      .sort((a, b) => a.position - b.position)
      .flatMap(({ item }) => (item && resolveLink(item, base)) || []),
    // A category page may describe each of its products, so only a page with one is a product's.
    isProduct: things.filter((thing) => Thing.safeParse(thing).data?.["@type"] === "Product").length === 1,
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return [];
  }
}
