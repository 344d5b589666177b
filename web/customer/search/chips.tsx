import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useApi } from "../../api/hooks.ts";
import { useWords } from "../words/language.tsx";
import { type Facets, fieldName } from "./facets.tsx";
import { type SearchState, searchUrl } from "./search-url.ts";

/** Each filter that is on, as a link that takes it off. */
export function Chips({ state, facets }: { state: SearchState; facets: Facets | undefined }): ReactNode {
  const words = useWords();
  const searches = useApi("GET /api/archive/profile").data?.searches;
  const { category, mine, saved, creator, place, from, to, filter = [] } = state;
  const dates =
    from === to
      ? from
      : [from && `${words.from} ${from}`, to && `${from ? words.to.toLowerCase() : words.to} ${to}`]
          .filter(Boolean)
          .join(" ");
  const all: [text: string | 0 | undefined, without: SearchState][] = [
    [category && (facets?.trail.map(({ name }) => name).join(" › ") || words.category), { category: undefined }],
    [mine && words.onlyMine, { mine: undefined }],
    [
      saved && `${words.savedSearch}: ${searches?.find(({ key }) => key === saved)?.label ?? "…"}`,
      { saved: undefined },
    ],
    [creator && `${words.creator}: ${creator}`, { creator: undefined }],
    [place && `${words.place}: ${place}`, { place: undefined }],
    [dates, { from: undefined, to: undefined }],
    ...filter.map((one): [string, SearchState] => [
      one.replace(/^([^=]*)=/, (_, field) => `${fieldName(field, words)}: `),
      { filter: filter.filter((other) => other !== one) },
    ]),
  ];
  const chips = all.filter(([text]) => text);
  if (chips.length === 0) return null;
  return (
    <div className="row">
      {chips.map(([text, without]) => (
        <Link
          key={text}
          className="chip active"
          to={searchUrl({ ...state, ...without })}
          aria-label={`${words.remove}: ${text}`}
        >
          {text}
          <X />
        </Link>
      ))}
      {chips.length > 1 && (
        <Link className="button quiet" to={searchUrl({ q: state.q })}>
          {words.clearFilters}
        </Link>
      )}
    </div>
  );
}
