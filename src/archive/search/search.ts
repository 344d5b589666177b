import { InputError } from "../../catalog/errors.ts";
import { number } from "../../catalog/figures.ts";
import type { Archive } from "../archive.ts";
import { parseQuery, type Query } from "../text/query.ts";
import { fieldScope, isCode, wordsOf } from "../text/terms.ts";
import { best } from "./best.ts";
import { Cursor } from "./cursor.ts";
import { countFacets } from "./facets.ts";
import { among, categoryMask, columnFilters, isMarked, type Narrow } from "./filters.ts";
import { readHits } from "./hits.ts";
import { findMatches, type Matches } from "./matches.ts";
import type { SearchRequest, SearchResult, Sort } from "./request.ts";
import { type View, withView } from "./view.ts";

export const DEFAULT_LIMIT = 20;
const MAX_LIMIT = 10_000;

const PREFERRED_LIFT = 1.2;
// Without a query, a preferred item counts as published this much later.
const PREFERRED_HEAD_START_MS = 30 * 24 * 3600 * 1000;

/** `shortlist` is how many vectors are compared exactly. */
export type ExactRequest = SearchRequest & { readonly shortlist?: number };

export async function searchArchive(archive: Archive, request: ExactRequest): Promise<SearchResult> {
  const { limit = DEFAULT_LIMIT } = request;
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) {
    throw new InputError(`A page has from 1 to ${number(MAX_LIMIT)} results.`);
  }
  const cursor = new Cursor(request.cursor);
  return withView(
    archive.index,
    request.audience,
    (view) => searchView(archive, view, { ...request, limit }, cursor),
    cursor,
  );
}

async function searchView(
  archive: Archive,
  view: View,
  request: ExactRequest & { limit: number },
  cursor: Cursor,
): Promise<SearchResult> {
  const { limit, prefer } = request;
  const matches = await matchRequest(archive, view, request, cursor);
  const { keys, score } = matches;

  const { columns, tree } = view.index;
  const preferred = prefer?.length ? categoryMask(tree, prefer) : undefined;
  const isPreferred = (key: number): boolean => preferred !== undefined && isMarked(columns.categories, preferred, key);
  const asked = request.sort ?? "relevance";
  const sort = asked === "relevance" && matches.wanted === 0 ? "added" : asked;
  const values = sortValues(view, matches, sort);
  if (preferred && asked === "relevance") {
    for (let at = 0; at < keys.length; at++) {
      if (!isPreferred(keys[at])) continue;
      values[at] = sort === "added" ? values[at] + PREFERRED_HEAD_START_MS : values[at] * PREFERRED_LIFT;
    }
  }
  const page = best(keys, values, limit + 1, cursor.after);
  const related = new Set(keys.subarray(matches.complete));
  const ranked = page.slice(0, limit).map(([value, key]) => ({
    key,
    score: sort === "relevance" ? value : score[key],
    related: related.has(key),
    preferred: isPreferred(key),
  }));
  return {
    total: keys.length,
    next: page.length > limit ? cursor.encode(page[limit - 1]) : null,
    corrections: matches.corrections,
    facets: request.facets ? countFacets(view, keys, request.categoryKey) : undefined,
    hits: await readHits(view, ranked, matches.words),
  };
}

/** Everything that the request finds, in no order. */
async function matchRequest(archive: Archive, view: View, request: ExactRequest, cursor: Cursor): Promise<Matches> {
  const steps = columnFilters(view, request);
  const narrow: Narrow = (keys) => steps.reduce((left, step) => step(left), keys);
  const run = async (text: string, fields: Query["clauses"] = []): Promise<Matches> => {
    const { clauses, prose } = parseQuery(text, (typed) => view.namedScopes.get(typed));
    const hasMeaning = request.meaning !== false && !wordsOf(prose).every(isCode);
    const probe = hasMeaning ? archive.probeText.bind(archive) : undefined;
    // Punctuation alone finds nothing, where no query at all finds everything.
    const blank = text.trim() !== "" && clauses.length === 0;
    const query = { clauses: [...clauses, ...fields], prose };
    const options = { narrow: blank ? () => new Int32Array(0) : narrow, cursor, probe, shortlist: request.shortlist };
    return findMatches(view, query, options);
  };

  for (const field of ["creator", "place"] as const) {
    const { clauses } = parseQuery(request[field] ?? "");
    if (clauses.length === 0) continue;
    const found = await run(
      "",
      clauses.map((clause) => ({ ...clause, scope: fieldScope(field) })),
    );
    steps.splice(0, steps.length, among(view, found.keys));
  }
  const [query, within] = [request.query, request.within].filter((text) => text?.trim());
  if (within) steps.splice(0, steps.length, among(view, (await run(within)).keys));
  return run(query ?? "");
}

function sortValues({ index, audience, scratch }: View, { keys, score }: Matches, sort: Sort): Float64Array {
  const { publishedAt, firstDay } = index.columns.attributes;
  const values = scratch.zeros(Float64Array, keys.length);
  if (sort === "relevance") for (let at = 0; at < keys.length; at++) values[at] = score[keys[at]];
  else if (sort === "newest") for (let at = 0; at < keys.length; at++) values[at] = firstDay[keys[at]];
  // Undated items come last either way.
  else if (sort === "oldest") for (let at = 0; at < keys.length; at++) values[at] = -(firstDay[keys[at]] || 1e8);
  // The operator's items stay in order of arrival, which the keys give, however they are published.
  else if (audience === "customer") for (let at = 0; at < keys.length; at++) values[at] = publishedAt[keys[at]];
  return values;
}
