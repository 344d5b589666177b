import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { Search, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, urlOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import type { Route } from "../api/routes.ts";
import { CategoryPath } from "../ui/category-path.tsx";
import { submitted } from "../ui/field.tsx";
import { Picture } from "../ui/picture.tsx";
import { ShowMore } from "../ui/show-more.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { useUrlState } from "../ui/url-state.ts";
import { ItemLicencesDialog } from "./item-licences-dialog.tsx";
import "./publishing-list.css";

/** The routes whose answers publishing changes. */
export const PUBLISHED: Route[] = ["GET /api/publishing", "GET /api/search", "GET /api/archive/search"];

const SHOWN = [
  ["All", undefined],
  ["Hidden", "false"],
  ["Published", "true"],
] as const;

export function PublishingList(): ReactNode {
  const [{ q, published }, update] = useUrlState<"q" | "published">();
  const [licensing, setLicensing] = useState<{ key: number; title: string }>();
  const query = { q, published: SHOWN.find(([, value]) => value === published)?.[1], limit: 50 };
  const items = useInfiniteQuery({
    queryKey: ["GET /api/search", query],
    queryFn: ({ pageParam, signal }) => api("GET /api/search", { query: { ...query, cursor: pageParam } }, { signal }),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  const change = useAction("POST /api/publishing", { refreshes: PUBLISHED });
  return (
    <section className="stack">
      <div className="row spread">
        <h2>One by one</h2>
        <div className="row">
          <form className="search-box" onSubmit={submitted((fields) => update({ q: fields.q }))}>
            <Search />
            <input key={q} name="q" type="search" aria-label="Search the items" placeholder="Search" defaultValue={q} />
          </form>
          <div className="tabs">
            {SHOWN.map(([name, value]) => (
              <button
                key={name}
                type="button"
                aria-pressed={query.published === value}
                onClick={() => update({ published: value })}
              >
                {name}
              </button>
            ))}
          </div>
        </div>
      </div>
      <Loaded query={items}>
        {({ pages }) =>
          pages[0].total === 0 ? (
            <Empty icon={SearchX} title="No item matches" />
          ) : (
            <ul className="publishing-list card">
              {pages
                .flatMap(({ hits }) => hits)
                .map(({ key, id, title, category, hasPicture, published: isPublished }) => (
                  <li key={key}>
                    <Picture
                      className="thumbnail"
                      fit="cover"
                      src={
                        hasPicture
                          ? urlOf("GET /api/items/{key}/picture", { params: { key }, query: { size: 160 } })
                          : undefined
                      }
                    />
                    <div>
                      <p className="clamp">{title || id}</p>
                      {category && (
                        <span className="small">
                          <CategoryPath path={category} />
                        </span>
                      )}
                    </div>
                    <div className="row end">
                      {hasPicture && (
                        <button
                          type="button"
                          className="button quiet"
                          aria-label={`Licences: ${title || id}`}
                          onClick={() => setLicensing({ key, title: title || id })}
                        >
                          Licences
                        </button>
                      )}
                      <button
                        type="button"
                        className={isPublished ? "button" : "button primary"}
                        aria-label={`${isPublished ? "Unpublish" : "Publish"}: ${title || id}`}
                        onClick={() => change.mutate({ body: { keys: [key], published: !isPublished } })}
                      >
                        {isPublished ? "Unpublish" : "Publish"}
                      </button>
                    </div>
                  </li>
                ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore query={items} />
      {licensing && <ItemLicencesDialog item={licensing} onClose={() => setLicensing(undefined)} />}
    </section>
  );
}
