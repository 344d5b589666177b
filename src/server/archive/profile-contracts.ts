import { z } from "zod";
import { byKey, type Contracts, key, SIGNED_IN, text, time } from "../contracts/contract.ts";
import { category } from "../contracts/items.ts";
import { order } from "./licensing-contracts.ts";
import { hit } from "./search-contracts.ts";

const newSearch = z.object({ label: text(80, 1), query: text(500, 1) });
const savedSearch = newSearch.extend({ key }).meta({ id: "SavedSearch" });
const shelf = z.object({ total: z.int(), hits: z.array(hit) });

export const PROFILE = {
  "GET /api/archive/home": {
    summary: "What is new in your categories, for your saved searches, and overall",
    roles: SIGNED_IN,
    response: z.object({ mine: shelf.nullable(), saved: z.array(savedSearch.extend(shelf.shape)), latest: shelf }),
  },
  "GET /api/archive/profile": {
    summary: "Your preferred categories and saved searches, and categories that you may want to add",
    roles: SIGNED_IN,
    response: z.object({ categories: z.array(category), searches: z.array(savedSearch), suggested: z.array(category) }),
  },
  "PUT /api/archive/profile/categories/{key}": {
    summary: "Prefer a category of the first two levels",
    roles: SIGNED_IN,
    params: byKey,
  },
  "DELETE /api/archive/profile/categories/{key}": {
    summary: "Stop preferring a category",
    roles: SIGNED_IN,
    params: byKey,
  },
  "POST /api/archive/profile/searches": {
    summary: "Save a search",
    roles: SIGNED_IN,
    body: newSearch,
    response: savedSearch,
  },
  "PUT /api/archive/profile/searches/{key}": {
    summary: "Change a saved search",
    roles: SIGNED_IN,
    params: byKey,
    body: newSearch,
    response: savedSearch,
  },
  "DELETE /api/archive/profile/searches/{key}": { summary: "Remove a saved search", roles: SIGNED_IN, params: byKey },
  "POST /api/archive/items/{key}/views": {
    summary: "Note that you opened an item, which suggested categories follow",
    roles: SIGNED_IN,
    params: byKey,
  },
  "DELETE /api/archive/profile/views": { summary: "Forget which items you opened", roles: SIGNED_IN },
  "GET /api/archive/profile/export": {
    summary: "All that the archive holds about you",
    roles: SIGNED_IN,
    response: z.object({
      account: z.object({ name: z.string(), email: z.string(), createdAt: time }),
      preferredCategories: z.array(category),
      savedSearches: z.array(savedSearch),
      opened: z.array(z.object({ itemKey: key, at: time })),
      basket: z.array(z.object({ itemKey: key, licenceKey: key })),
      orders: z.array(order),
    }),
  },
  "POST /api/archive/profile/deletion": {
    summary: "Delete your account and profile. Paid orders stay in the books",
    roles: ["customer"],
    body: z.object({ password: z.string().max(1024) }),
  },
} as const satisfies Contracts;
