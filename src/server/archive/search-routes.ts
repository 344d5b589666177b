import type { z } from "zod";
import { readItemPage } from "../../archive/item-page.ts";
import { readPreview } from "../../archive/previews.ts";
import { personalSearch } from "../../archive/profile/personal-search.ts";
import { topCategories } from "../../archive/search/categories.ts";
import { parseFieldValue, type SearchRequest } from "../../archive/search/request.ts";
import { DEFAULT_LIMIT, searchArchive } from "../../archive/search/search.ts";
import { searchByPicture, similarItems } from "../../archive/search/similar.ts";
import { suggest } from "../../archive/search/suggest.ts";
import { withView } from "../../archive/search/view.ts";
import { readArchiveSettings } from "../../archive/settings.ts";
import { throttle } from "../../collection/accounts/throttle.ts";
import { implement } from "../route.ts";
import { archiveOf } from "./lifetime.ts";
import { SEARCH, type searchQuery } from "./search-contracts.ts";

const PICTURE_HITS = 48;
const PICTURES_A_MINUTE = 30;

function requestOf(query: z.output<typeof searchQuery>): Omit<SearchRequest, "audience"> {
  const { q, category, creator, place, from, to, filter = [], sort, meaning, facets, limit, cursor } = query;
  return {
    query: q,
    categoryKey: category,
    creator,
    place,
    from,
    to,
    values: [filter].flat().map(parseFieldValue),
    sort,
    meaning: meaning !== "false",
    facets: facets === "true",
    limit,
    cursor,
  };
}

export const searchRoutes = implement("Archive", SEARCH, {
  "GET /api/archive": async ({ collection }) => ({ name: (await readArchiveSettings(collection.db)).name }),
  "GET /api/archive/search": (call) => {
    const { mine, saved, lift } = call.query;
    const personal = { mine: mine === "true", savedKey: saved, lift: lift !== "false" };
    return personalSearch(archiveOf(call), call.user.key, { ...requestOf(call.query), ...personal });
  },
  "GET /api/search": (call) => {
    const { status, published } = call.query;
    const filters = { statuses: status && [status], published: published && published === "true" };
    return searchArchive(archiveOf(call), { ...requestOf(call.query), ...filters, audience: "operator" });
  },
  "GET /api/archive/suggestions": (call) => suggest(archiveOf(call), "customer", call.query.q ?? ""),
  "GET /api/archive/categories": async (call) => ({
    categories: await withView(archiveOf(call).index, "customer", topCategories),
  }),
  "POST /api/archive/picture-search": async (call) => {
    await throttle(call.collection, `picture search ${call.user.key}`, PICTURES_A_MINUTE, 60_000);
    const picture = new Uint8Array(await call.http.req.arrayBuffer());
    return { hits: await searchByPicture(archiveOf(call), "customer", picture, PICTURE_HITS) };
  },
  "GET /api/archive/items/{key}": (call) => readItemPage(archiveOf(call), call.params.key),
  "GET /api/archive/items/{key}/similar": async (call) => ({
    hits: await similarItems(archiveOf(call), "customer", call.params.key, call.query.limit ?? DEFAULT_LIMIT),
  }),
  "GET /api/archive/items/{key}/preview": async (call) => {
    const preview = await readPreview(archiveOf(call), call.params.key, call.query.size ?? "small");
    // Briefly, and in no shared cache: an item may be unpublished.
    const headers = { "content-type": "image/webp", "cache-control": "private, max-age=600" };
    return new Response(preview as Uint8Array<ArrayBuffer>, { headers });
  },
});
