import { z } from "zod";
import { byKey, type Contracts, key, numeral, STAFF, time } from "./contract.ts";
import { category, item, items } from "./items.ts";

const decision = z.object({
  itemKey: key,
  version: z.int().describe("The item's version when it was shown."),
  categoryKey: key,
  otherCategoryKeys: z.array(key).max(50).optional(),
});

const decided = z.object({
  applied: z.array(z.object({ itemKey: key, historyKey: key.describe("Undoes it."), version: z.int() })),
  conflicts: z
    .array(z.object({ itemKey: key, author: z.string(), category: category.nullable(), version: z.int() }))
    .describe("Items that changed meanwhile. Decide again with this version to overrule."),
});

const audit = z
  .object({
    key,
    state: z.enum(["drawing", "open", "certified", "closed"]),
    precision: z.number(),
    population: z.int().describe("How many guesses it froze."),
    checked: z.int(),
    wrong: z.int(),
    acceptable: z.int().describe("How many items its certificate accepts, or would accept now."),
    outlook: z.enum(["enough", "needs-more-answers", "too-few-items", "model-too-weak"]),
    next: z
      .object({ rows: z.int(), size: z.int(), accepted: z.int() })
      .nullable()
      .describe("Check `rows` more to accept about `accepted`."),
    sentences: z.array(z.string()),
    sources: z.array(z.object({ source: z.string(), checked: z.int(), wrong: z.int() })),
    createdAt: time,
  })
  .meta({ id: "Audit" });

export const REVIEW = {
  "GET /api/review": {
    summary: "The items to look at next, the most instructive first",
    roles: STAFF,
    query: z.object({ limit: numeral.min(1).max(500) }).partial(),
    response: z.object({ items, total: z.int() }),
  },
  "GET /api/review/groups": {
    summary: "The best guesses that most items share. List a group with /api/items",
    roles: STAFF,
    query: z.object({ status: z.enum(["review", "suggested"]) }).partial(),
    response: z.object({ groups: z.array(z.object({ category, items: z.int() })) }),
  },
  "POST /api/decisions": {
    summary: "Give items their categories. This also answers an audit, and settles a doubt",
    roles: STAFF,
    body: z.object({ decisions: z.array(decision).min(1).max(500) }),
    response: decided,
  },
  "POST /api/decisions/undo": {
    summary: "Take back decisions of your own",
    roles: STAFF,
    body: z.object({ historyKeys: z.array(key).min(1).max(500) }),
    response: z.object({ items }),
  },
  "GET /api/doubts": {
    summary: "Labels that the last `doubts` job disagrees with, the surest first",
    roles: STAFF,
    response: z.object({
      doubts: z.array(z.object({ item, suggestion: category, confidence: z.number() })),
      checkedAt: time.nullable(),
    }),
  },
  "GET /api/audits": {
    summary: "List the audits, newest first",
    roles: STAFF,
    response: z.object({ audits: z.array(audit) }),
  },
  "POST /api/audits": {
    summary: "Freeze the surest guesses and draw a sample of them",
    roles: STAFF,
    body: z.strictObject({ precision: z.number().min(0.5).lt(1).optional() }),
    response: audit,
  },
  "GET /api/audits/{key}": {
    summary: "An audit with the sampled items still to check, in order. Answer through /api/decisions",
    roles: STAFF,
    params: byKey,
    query: z.object({ limit: numeral.max(500) }).partial(),
    response: audit.extend({ items }),
  },
  "POST /api/audits/{key}/certify": {
    summary: "End an audit, and accept what it has shown",
    roles: STAFF,
    params: byKey,
    response: audit,
  },
  "DELETE /api/audits/{key}": { summary: "Give up an audit. Its answers stay as labels", roles: STAFF, params: byKey },
} as const satisfies Contracts;
