import { z } from "zod";
import { byKey, type Contracts, key, numeral, STAFF, text, time } from "./contract.ts";

export const status = z.enum(["kept", "accepted", "suggested", "review", "unsorted"]);
export const reviewReason = z.enum(["unsure", "empty", "unfamiliar"]);
export const category = z.object({ key, path: z.string() }).meta({ id: "CategoryReference" });
export const explanation = z.object({ decidedBy: z.enum(["words", "meaning", "picture"]), words: z.array(z.string()) });
const origin = z.enum(["person", "import", "model", "certificate", "taxonomy"]);

export const item = z
  .object({
    key,
    id: z.string(),
    source: z.string(),
    title: z.string(),
    description: z.string().nullable(),
    facts: z.record(z.string(), z.string()),
    picture: z.string().nullable().describe("The path of its picture on this server. Add `&size=`."),
    status,
    category: category.nullable(),
    otherCategories: z.array(category),
    confidence: z.number(),
    reviewReason: reviewReason.nullable(),
    candidates: z.array(category.extend({ confidence: z.number() })).describe("The likeliest first."),
    explanation: explanation.nullable(),
    origin: origin.nullable().describe("Who or what set its category."),
    problem: z.string().nullable(),
    version: z.int().describe("Send it back with a decision."),
    published: z.boolean(),
    withdrawn: z.boolean(),
  })
  .meta({ id: "Item" });
export const items = z.array(item);

const historyEntry = z.object({
  key,
  category: category.nullable(),
  status,
  origin,
  author: z.string(),
  outcome: z.enum(["applied", "undone", "refused"]),
  at: time,
});

export const ITEMS = {
  "GET /api/items": {
    summary: "List items, in order of arrival",
    roles: STAFF,
    query: z
      .object({
        q: text(200).describe("Words of the title, or an id."),
        status,
        reviewReason,
        category: numeral.describe("With everything below it."),
        source: text(200),
        only: z.enum(["problems", "withdrawn"]),
        cursor: numeral,
        limit: numeral.min(1).max(500),
      })
      .partial(),
    response: z.object({ items, total: z.int(), cursor: z.int().nullable() }),
  },
  "GET /api/items/{key}": {
    summary: "An item with its file's cells and its history, newest first",
    roles: STAFF,
    params: byKey,
    response: item.extend({
      cells: z.array(z.object({ name: z.string(), value: z.string() })),
      history: z.array(historyEntry),
    }),
  },
  "GET /api/items/{key}/picture": {
    summary: "An item's picture, scaled down",
    roles: STAFF,
    params: byKey,
    query: z
      .object({ size: numeral.max(4096).describe("The longer side: 160, 320, 640 or 1280."), edition: numeral })
      .partial(),
    response: "image/webp",
  },
  "GET /api/items/{key}/similar": {
    summary: "Labelled items that are like this one",
    roles: STAFF,
    params: byKey,
    response: z.object({ items }),
  },
} as const satisfies Contracts;
