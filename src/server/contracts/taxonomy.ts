import { z } from "zod";
import { byKey, type Contracts, key, STAFF, text } from "./contract.ts";

const name = text(200, 1);
const definition = text(5000).nullable();
const changed = z.object({ toReview: z.int().describe("How many items could not follow, and went to review.") });

export const TAXONOMY = {
  "GET /api/categories": {
    summary: "Every category, each before its children",
    roles: STAFF,
    response: z.object({
      categories: z.array(
        z.object({
          key,
          parentKey: key.nullable(),
          id: z.string().nullable(),
          name: z.string(),
          path: z.string(),
          definition: z.string().nullable(),
          items: z.int().describe("In this very category."),
          kept: z.int(),
        }),
      ),
    }),
  },
  "POST /api/categories": {
    summary: "Add a category",
    roles: STAFF,
    body: z.object({ name, parentKey: key.nullable().optional(), definition: definition.optional() }),
    response: z.object({ key }),
  },
  "PATCH /api/categories/{key}": {
    summary: "Rename, move or define a category",
    roles: STAFF,
    params: byKey,
    body: z.object({ name, parentKey: key.nullable(), definition }).partial(),
  },
  "POST /api/categories/{key}/merge": {
    summary: "Merge a category into another, which takes its items and children",
    roles: STAFF,
    params: byKey,
    body: z.object({ into: key }),
    response: changed,
  },
  "POST /api/categories/{key}/split": {
    summary: "Replace a category that has no children by several. Its items go to review",
    roles: STAFF,
    params: byKey,
    body: z.object({ names: z.array(name).min(2).max(50) }),
    response: changed,
  },
  "DELETE /api/categories/{key}": {
    summary: "Remove a category that has no children. Its items go to review",
    roles: STAFF,
    params: byKey,
    response: changed,
  },
} as const satisfies Contracts;
