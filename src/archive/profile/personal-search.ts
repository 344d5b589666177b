import type { Archive } from "../archive.ts";
import type { Hit, SearchRequest, SearchResult } from "../search/request.ts";
import { searchArchive } from "../search/search.ts";
import { readPreferred, readSavedSearch, readSavedSearches, type SavedSearch } from "./profile.ts";

const ROW = 12;
const SAVED_ROWS = 8;

/** Gómez Hidalgo et al., section 2: a category, "my categories" and a saved search must all hold. */
export interface PersonalRequest extends Omit<SearchRequest, "audience" | "anyCategory" | "within" | "prefer"> {
  /** Only items of the preferred categories. */
  readonly mine?: boolean;
  readonly savedKey?: number;
  /** False leaves the preferred categories' items where they are. */
  readonly lift?: boolean;
}

export async function personalSearch(
  archive: Archive,
  userKey: number,
  { mine, savedKey, lift = true, ...request }: PersonalRequest,
): Promise<SearchResult> {
  const { collection } = archive;
  const preferred = mine || lift ? (await readPreferred(collection, userKey)).map(({ key }) => key) : [];
  return searchArchive(archive, {
    ...request,
    audience: "customer",
    anyCategory: mine ? preferred : undefined,
    prefer: lift && !mine ? preferred : undefined,
    within: savedKey === undefined ? undefined : (await readSavedSearch(collection.db, userKey, savedKey)).query,
  });
}

export interface Shelf {
  readonly total: number;
  readonly hits: Hit[];
}

/** The latest publications of each kind. */
export interface Home {
  /** Null without preferred categories. */
  readonly mine: Shelf | null;
  readonly saved: (SavedSearch & Shelf)[];
  readonly latest: Shelf;
}

export async function readHome(archive: Archive, userKey: number): Promise<Home> {
  const shelf = async (request: Partial<SearchRequest>): Promise<Shelf> => {
    const { total, hits } = await searchArchive(archive, {
      ...request,
      audience: "customer",
      sort: "added",
      limit: ROW,
    });
    return { total, hits };
  };
  const preferred = (await readPreferred(archive.collection, userKey)).map(({ key }) => key);
  const saved: Home["saved"] = [];
  for (const search of (await readSavedSearches(archive.collection.db, userKey)).reverse().slice(0, SAVED_ROWS)) {
    saved.push({ ...search, ...(await shelf({ query: search.query })) });
  }
  return {
    mine: preferred.length > 0 ? await shelf({ anyCategory: preferred }) : null,
    saved,
    latest: await shelf({}),
  };
}
