import { z } from "zod";
import { byKey, type Contracts, key, numeral, SIGNED_IN, STAFF, text } from "../contracts/contract.ts";
import { category, status } from "../contracts/items.ts";
import { licenceType } from "./licensing-contracts.ts";

const MAX_PICTURE_UPLOAD = 25e6;

const flag = z.enum(["true", "false"]);
const spans = z.array(z.tuple([z.int(), z.int()])).describe("Start and end of each match, in UTF-16 code units.");
const count = z.object({ key, name: z.string(), count: z.int() });
const fieldValue = text(500);
const limit = numeral.min(1).max(200);

export const hit = z
  .object({
    key,
    id: z.string(),
    title: z.string(),
    category: z.string().nullable(),
    score: z.number(),
    automatic: z.boolean().describe("No person has confirmed its category."),
    related: z.boolean().describe("Found by meaning or by some of the words, not by all of them."),
    preferred: z.boolean(),
    creator: z.string().optional(),
    date: z.string().optional().describe("As the catalogue writes it."),
    place: z.string().optional(),
    hasPicture: z.boolean(),
    highlights: spans,
    excerpt: z.object({ text: z.string(), highlights: spans }).optional(),
    status: status.optional().describe("For staff only."),
    published: z.boolean().optional().describe("For staff only."),
  })
  .meta({ id: "Hit" });
const hits = z.object({ hits: z.array(hit) });

const results = hits
  .extend({
    total: z.int(),
    next: z.string().nullable().describe("The cursor of the next page."),
    corrections: z.array(z.object({ typed: z.string(), used: z.string() })),
    facets: z
      .object({
        trail: z.array(count.omit({ count: true })).describe("The chosen category, after those above it."),
        categories: z.array(count),
        years: z.array(z.object({ year: z.int(), count: z.int() })),
        fields: z.array(
          z.object({ field: z.string(), values: z.array(z.object({ value: z.string(), count: z.int() })) }),
        ),
      })
      .optional(),
  })
  .meta({ id: "SearchResults" });

// Any character is text to a search, NUL too.
const words = z.string().max(2000);

export const searchQuery = z
  .object({
    q: words.describe('Words, "phrases", -exclusions and field:value.'),
    category: numeral.describe("With everything below it."),
    creator: words,
    place: words,
    from: text(20).describe("A year, month or day: 1941, 1941-10, 1941-10-05."),
    to: text(20),
    filter: z.union([fieldValue, z.array(fieldValue).max(20)]).describe("A facet's `field=value`. It may repeat."),
    sort: z.enum(["relevance", "added", "newest", "oldest"]),
    meaning: flag.describe("False matches by words alone."),
    facets: flag.describe("True adds the facet counts."),
    limit,
    cursor: text(2000),
  })
  .partial();

export const SEARCH = {
  "GET /api/archive": { summary: "The archive's name", roles: "anyone", response: z.object({ name: z.string() }) },
  "GET /api/archive/search": {
    summary: "Search what is published. All conditions must hold",
    roles: SIGNED_IN,
    query: searchQuery
      .extend({
        mine: flag.describe("Only items of your preferred categories."),
        saved: numeral.describe("The key of one of your saved searches."),
        lift: flag.describe("False leaves the items of your preferred categories where they are."),
      })
      .partial(),
    response: results,
  },
  "GET /api/search": {
    summary: "Search all items, published or not",
    roles: STAFF,
    query: searchQuery.extend({ status, published: flag }).partial(),
    response: results,
  },
  "GET /api/archive/suggestions": {
    summary: "Ways to complete a query, each of which finds something",
    roles: SIGNED_IN,
    query: z.object({ q: words.max(500) }).partial(),
    response: z.object({ queries: z.array(z.string()), categories: z.array(category), creators: z.array(z.string()) }),
  },
  "GET /api/archive/categories": {
    summary: "The first two levels of the taxonomy, as far as they hold published items",
    roles: SIGNED_IN,
    response: z.object({ categories: z.array(count.extend({ children: z.array(count) })) }),
  },
  "POST /api/archive/picture-search": {
    summary: "Published pictures like the one in the body, which is not kept",
    roles: SIGNED_IN,
    upload: MAX_PICTURE_UPLOAD,
    response: hits,
  },
  "GET /api/archive/items/{key}": {
    summary: "A published item, with the licences on offer",
    roles: SIGNED_IN,
    params: byKey,
    response: hit
      .pick({ key: true, id: true, title: true, date: true, place: true, hasPicture: true, automatic: true })
      .extend({
        description: z.string().nullable(),
        creator: z.string(),
        brand: z.string().optional(),
        keywords: z.array(z.string()),
        categories: z.array(category),
        fields: z.array(z.object({ name: z.string(), values: z.array(z.string()) })),
        credit: z.string(),
        usageTerms: z.string(),
        licences: z.array(licenceType),
      }),
  },
  "GET /api/archive/items/{key}/similar": {
    summary: "Published items like this one",
    roles: SIGNED_IN,
    params: byKey,
    query: z.object({ limit }).partial(),
    response: hits,
  },
  "GET /api/archive/items/{key}/preview": {
    summary: "A published picture: at most 400 pixels, or 1,200 with a watermark",
    roles: SIGNED_IN,
    params: byKey,
    query: z.object({ size: z.enum(["small", "large"]) }).partial(),
    response: "image/webp",
  },
} as const satisfies Contracts;
