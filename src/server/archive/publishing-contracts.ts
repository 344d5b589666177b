import { z } from "zod";
import { ADMIN, byKey, type Contracts, key, STAFF, text } from "../contracts/contract.ts";
import { status } from "../contracts/items.ts";

const chosen = z
  .array(key)
  .max(200)
  .nullable()
  .describe("Null offers every type, or none if the item restricts its use.");
const storefront = z.object({
  registrationOpen: z.boolean(),
  name: text(40, 1),
  seller: text(1000),
  paymentInstructions: text(2000),
  publicFields: z.array(text(200, 1)).max(20).describe("The other columns that customers see and filter by."),
  acrossLanguages: z.boolean(),
});

export const PUBLISHING = {
  "GET /api/publishing": {
    summary: "How many items of each status are published",
    roles: STAFF,
    response: z.object({ counts: z.array(z.object({ status, published: z.int(), unpublished: z.int() })) }),
  },
  "POST /api/publishing": {
    summary: "Publish or unpublish items, by key or by status",
    roles: STAFF,
    body: z.union([
      z.strictObject({ published: z.boolean(), keys: z.array(key).max(10_000) }),
      z.strictObject({ published: z.boolean(), statuses: z.array(status) }),
    ]),
    response: z.object({ changed: z.int() }),
  },
  "GET /api/publishing/items/{key}/licences": {
    summary: "The licence types chosen for an item, and what it says of its own use",
    roles: STAFF,
    params: byKey,
    response: z.object({ chosen, usageTerms: z.string(), deliverable: z.boolean() }),
  },
  "PUT /api/publishing/items/{key}/licences": {
    summary: "Choose an item's licence types",
    roles: STAFF,
    params: byKey,
    body: z.object({ chosen }),
  },
  "GET /api/storefront": {
    summary: "The archive's settings, and the columns that could be public",
    roles: ADMIN,
    response: storefront.extend({ otherFields: z.array(z.string()) }),
  },
  "PATCH /api/storefront": { summary: "Change the archive's settings", roles: ADMIN, body: storefront.partial() },
} as const satisfies Contracts;
