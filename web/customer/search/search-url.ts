import { useSearchParams } from "react-router";

export const SORTS = ["relevance", "added", "newest", "oldest"] as const;

/** A search as the address holds it, under the names that the API takes. */
export interface SearchState {
  q?: string;
  category?: number;
  mine?: "true";
  saved?: number;
  lift?: "false";
  creator?: string;
  place?: string;
  from?: string;
  to?: string;
  /** Each is `field=value`. */
  filter?: string[];
  sort?: (typeof SORTS)[number];
}

export function searchUrl(state: SearchState): string {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(state)) {
    for (const one of [value].flat()) if (one) params.append(name, String(one));
  }
  return `/archive/search?${params}`;
}

export function useSearchState(): SearchState {
  const [params] = useSearchParams();
  const text = (name: string): string | undefined => params.get(name) || undefined;
  return {
    q: text("q"),
    category: Number(text("category")) || undefined,
    mine: text("mine") === "true" ? "true" : undefined,
    saved: Number(text("saved")) || undefined,
    lift: text("lift") === "false" ? "false" : undefined,
    creator: text("creator"),
    place: text("place"),
    from: text("from"),
    to: text("to"),
    filter: params.getAll("filter"),
    sort: SORTS.find((sort) => sort === text("sort")),
  };
}
