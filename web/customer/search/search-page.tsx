import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { BookmarkPlus, ListFilter, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { api } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { Check } from "../../ui/field.tsx";
import { useTitle } from "../../ui/page.tsx";
import { ShowMore } from "../../ui/show-more.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { SavedSearchDialog } from "../profile/saved-search-dialog.tsx";
import { useWords } from "../words/language.tsx";
import { Chips } from "./chips.tsx";
import { FacetList } from "./facets.tsx";
import { Results } from "./results.tsx";
import { SORTS, searchUrl, useSearchState } from "./search-url.ts";
import "../../ui/page.css";
import "./search-page.css";

const PAGE = 48;

export function SearchPage(): ReactNode {
  const words = useWords();
  const navigate = useNavigate();
  const state = useSearchState();
  const [filtersOpen, setFiltersOpen] = useState(false);
  const [saving, setSaving] = useState(false);
  const hasCategories = Boolean(useApi("GET /api/archive/profile").data?.categories.length);
  useTitle(state.q ?? words.search);
  const search = useInfiniteQuery({
    queryKey: ["GET /api/archive/search", state],
    queryFn: ({ pageParam, signal }) =>
      api(
        "GET /api/archive/search",
        { query: { ...state, limit: PAGE, cursor: pageParam, facets: pageParam ? "false" : "true" } },
        { signal },
      ),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    // Coming back from an item finds the list as it was left.
    staleTime: 60_000,
  });
  const first = search.data?.pages[0];
  const facets = first?.facets;
  const hasFacets = facets && Object.values(facets).some((entries) => entries.length > 0);

  return (
    <div className="page full-page search-page">
      <div className="search-top stack tight">
        <div className="row spread">
          <h1 aria-live="polite">{first ? words.results(first.total) : words.search}</h1>
          <div className="row search-tools">
            {hasFacets && (
              <button
                type="button"
                className="button filters-toggle"
                aria-expanded={filtersOpen}
                onClick={() => setFiltersOpen(!filtersOpen)}
              >
                <ListFilter />
                {words.filters}
              </button>
            )}
            <select
              aria-label={words.sortBy}
              value={state.sort ?? "relevance"}
              onChange={({ target }) => navigate(searchUrl({ ...state, sort: SORTS[target.selectedIndex] }))}
            >
              {SORTS.map((sort) => (
                <option key={sort} value={sort}>
                  {words.sorts[sort]}
                </option>
              ))}
            </select>
            {state.q && (
              <button type="button" className="button" onClick={() => setSaving(true)}>
                <BookmarkPlus />
                <span className="link-label">{words.saveSearch}</span>
              </button>
            )}
            {hasCategories && !state.mine && (state.sort ?? "relevance") === "relevance" && (
              <Check
                label={words.liftMine}
                checked={!state.lift}
                onChange={() =>
                  navigate(searchUrl({ ...state, lift: state.lift ? undefined : "false" }), { flushSync: true })
                }
              />
            )}
          </div>
        </div>
        <Chips state={state} facets={facets} />
      </div>
      {hasFacets && (
        <aside aria-label={words.filters} data-open={filtersOpen}>
          <FacetList facets={facets} state={state} />
        </aside>
      )}
      <div className="search-results stack" aria-busy={search.isPlaceholderData}>
        <Loaded query={search}>
          {({ pages }) => {
            const hits = pages.flatMap((page) => page.hits);
            if (hits.length === 0)
              return (
                <Empty icon={SearchX} title={words.noResults}>
                  {words.noResultsHint}
                </Empty>
              );
            const notes = pages[0].corrections.map(({ typed, used }) => words.corrected(typed, used));
            if (hits.every(({ related }) => related)) notes.push(words.onlyRelated);
            return (
              <>
                {notes.length > 0 && <p className="soft">{notes.join(" ")}</p>}
                <Results label={words.resultList} hits={hits} />
                <ShowMore query={search} />
              </>
            );
          }}
        </Loaded>
      </div>
      {saving && (
        <SavedSearchDialog search={{ label: state.q ?? "", query: state.q ?? "" }} onClose={() => setSaving(false)} />
      )}
    </div>
  );
}
