import { ChevronLeft } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import type { Output } from "../../api/routes.ts";
import { submitted } from "../../ui/field.tsx";
import type { Words } from "../words/english.ts";
import { useWords } from "../words/language.tsx";
import { DateFields } from "./date-fields.tsx";
import { type SearchState, searchUrl } from "./search-url.ts";

export type Facets = NonNullable<Output<"GET /api/archive/search">["facets"]>;

const SHOWN = 6;

export function fieldName(field: string, words: Words): string {
  if (field === "creator" || field === "place" || field === "brand") return words[field];
  return field.charAt(0).toUpperCase() + field.slice(1).replaceAll("_", " ");
}

interface FacetProps {
  title: string;
  entries: { name: string; count: number; state: SearchState }[];
  before?: ReactNode;
  children?: ReactNode;
}

function Facet({ title, entries, before, children }: FacetProps): ReactNode {
  const words = useWords();
  const [all, setAll] = useState(false);
  if (entries.length === 0 && !before && !children) return null;
  const cut = entries.length > SHOWN + 2;
  return (
    <section className="facet">
      <h2>{title}</h2>
      {before}
      <ul className="facet-values">
        {(cut && !all ? entries.slice(0, SHOWN) : entries).map(({ name, count, state }) => (
          <li key={name}>
            <Link to={searchUrl(state)}>
              {name} <span className="soft number">{count.toLocaleString(words.language)}</span>
            </Link>
          </li>
        ))}
      </ul>
      {cut && (
        <button type="button" className="facet-more" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? words.showFewer : words.showAll}
        </button>
      )}
      {children}
    </section>
  );
}

export function FacetList({ facets, state }: { facets: Facets; state: SearchState }): ReactNode {
  const words = useWords();
  const navigate = useNavigate();
  const { trail, categories, years, fields } = facets;
  const chosen = state.filter ?? [];
  const up = trail.length > 0 && (
    <>
      <Link className="facet-up" to={searchUrl({ ...state, category: trail.at(-2)?.key })}>
        <ChevronLeft />
        {trail.at(-2)?.name ?? words.allCategories}
      </Link>
      <strong>{trail.at(-1)?.name}</strong>
    </>
  );
  return (
    <>
      <Facet
        title={words.category}
        before={up}
        entries={categories.map(({ key, name, count }) => ({ name, count, state: { ...state, category: key } }))}
      />
      {fields.map(({ field, values }) => (
        <Facet
          key={field}
          title={fieldName(field, words)}
          entries={values
            .filter(({ value }) => !chosen.includes(`${field}=${value}`))
            .map(({ value, count }) => ({
              name: value,
              count,
              state: {
                ...state,
                filter: [...chosen.filter((one) => !one.startsWith(`${field}=`)), `${field}=${value}`],
              },
            }))}
        />
      ))}
      {years.length > 0 && (
        <Facet
          title={words.date}
          entries={
            years.length > 1
              ? years.toReversed().map(({ year, count }) => ({
                  name: String(year),
                  count,
                  state: { ...state, from: String(year), to: String(year) },
                }))
              : []
          }
        >
          <form
            key={`${state.from} ${state.to}`}
            className="stack tight"
            onSubmit={submitted(({ from, to }) => navigate(searchUrl({ ...state, from, to })))}
          >
            <DateFields state={state} />
            <button type="submit" className="button">
              {words.apply}
            </button>
          </form>
        </Facet>
      )}
    </>
  );
}
