import { z } from "zod";
import { type Contracts, STAFF } from "./contract.ts";
import { explanation, reviewReason } from "./items.ts";

const words = z.string().max(100_000);
const offer = z
  .object({
    id: words,
    title: words,
    description: words,
    brand: words,
    keywords: words,
    image: words.describe("An http(s) URL."),
  })
  .partial();
const options = { explain: z.boolean().optional() };
const guess = z.object({ category: z.string(), categoryId: z.string().nullable(), confidence: z.number() });
const result = z
  .object({
    id: z.string().optional(),
    category: z.string().nullable(),
    categoryId: z.string().nullable(),
    confidence: z.number(),
    status: z.enum(["suggested", "review"]),
    reviewReason: reviewReason.nullable(),
    alternatives: z.array(guess),
    pictureProblem: z.string().optional(),
    explanation: explanation.optional(),
  })
  .meta({ id: "Result" });

export const SERVICE = {
  "POST /api/classify": {
    summary: "Sort one item, or a batch in `items`, with the current model. Nothing is stored",
    roles: STAFF,
    body: offer
      .extend({ items: z.array(offer).max(1000).optional(), ...options })
      .refine(
        (body) => (body.items ?? body.title ?? body.description ?? body.image) !== undefined,
        "give a title, a description, an image, or items",
      ),
    response: z.union([result, z.object({ results: z.array(result) })]),
  },
  "GET /api/health": {
    summary: "Whether the server and its database answer",
    roles: "anyone",
    response: z.object({ status: z.literal("ok") }),
  },
  "GET /api/metrics": { summary: "Prometheus metrics", roles: STAFF, response: "text/plain" },
  "GET /api/openapi.json": {
    summary: "This API, as an OpenAPI document",
    roles: "anyone",
    response: "application/json",
  },
  "GET /api/docs": { summary: "This API, as a page", roles: "anyone", response: "text/html" },
} as const satisfies Contracts;
