import { Images } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useApi } from "../api/hooks.ts";
import { useTitle } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { type Hit, Results } from "./search/results.tsx";
import { type SearchState, searchUrl } from "./search/search-url.ts";
import { useWords } from "./words/language.tsx";
import "../ui/page.css";

const CATEGORIES = 24;

interface ShelfProps {
  title: string;
  total: number;
  hits: readonly Hit[];
  search: SearchState;
  oneRow?: boolean;
}

function Shelf({ title, total, hits, search, oneRow = true }: ShelfProps): ReactNode {
  const words = useWords();
  return (
    <section className="stack tight">
      <div className="row spread">
        <h2>{title}</h2>
        {total > 0 && <Link to={searchUrl({ ...search, sort: "added" })}>{words.seeAll(total)}</Link>}
      </div>
      {total > 0 ? <Results label={title} hits={hits} shelf={oneRow} /> : <p className="soft">{words.nothingYet}</p>}
    </section>
  );
}

export function HomePage(): ReactNode {
  const words = useWords();
  useTitle(words.home);
  const categories = useApi("GET /api/archive/categories").data?.categories ?? [];
  return (
    <div className="page full-page stack">
      <h1 className="visually-hidden">{words.home}</h1>
      <Loaded query={useApi("GET /api/archive/home")}>
        {({ mine, saved, latest }) =>
          latest.total === 0 ? (
            <Empty icon={Images} title={words.emptyArchive} />
          ) : (
            <>
              {categories.length > 0 && (
                <nav className="row category-strip" aria-label={words.browse}>
                  {categories
                    .toSorted((a, b) => b.count - a.count)
                    .slice(0, CATEGORIES)
                    .map(({ key, name }) => (
                      <Link key={key} className="chip" to={searchUrl({ category: key })}>
                        {name}
                      </Link>
                    ))}
                </nav>
              )}
              {!mine && categories.length > 0 && (
                <p className="notice row spread">
                  {words.invitation}
                  <Link className="button" to="/archive/profile">
                    {words.chooseCategories}
                  </Link>
                </p>
              )}
              {mine && <Shelf title={words.newInMine} {...mine} search={{ mine: "true" }} />}
              {saved.map(({ key, label, total, hits }) => (
                <Shelf key={key} title={words.newFor(label)} total={total} hits={hits} search={{ saved: key }} />
              ))}
              <Shelf title={words.recentlyAdded} {...latest} search={{}} oneRow={false} />
            </>
          )
        }
      </Loaded>
    </div>
  );
}
