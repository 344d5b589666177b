import type { SearchResult } from "./search/request.ts";
import type { SearchOptions } from "./search-collection.ts";

/** Searches a stored collection as its operator: unpublished items too. The database is loaded on the first call. */
export async function search(query: string, options: SearchOptions = {}): Promise<SearchResult> {
  return (await import("./search-collection.ts")).searchCollection(query, options);
}
