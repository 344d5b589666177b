import { ArrowLeft } from "lucide-react";
import { Fragment, type ReactNode, useEffect } from "react";
import { Link, useLocation, useNavigate, useParams } from "react-router";
import { api } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import type { Output } from "../../api/routes.ts";
import { useTitle } from "../../ui/page.tsx";
import { Picture } from "../../ui/picture.tsx";
import { Loaded } from "../../ui/states.tsx";
import { fieldName } from "../search/facets.tsx";
import { previewUrl, Results } from "../search/results.tsx";
import { type SearchState, searchUrl } from "../search/search-url.ts";
import { useWords } from "../words/language.tsx";
import { LicenceChoice } from "./licence-choice.tsx";
import "../../ui/page.css";
import "./item-page.css";

export type Item = Output<"GET /api/archive/items/{key}">;

function Facts({ item }: { item: Item }): ReactNode {
  const words = useWords();
  const link = (text: string | undefined, search: SearchState): ReactNode =>
    text && (
      <Link key={text} to={searchUrl(search)}>
        {text}
      </Link>
    );
  const value = (field: string, text: string | undefined): ReactNode => link(text, { filter: [`${field}=${text}`] });
  const categories = item.categories.map(({ key, path }, at) => (
    <span key={key}>
      {link(path.replaceAll(" > ", " › "), { category: key })}{" "}
      {at === 0 && item.automatic && (
        <span className="badge" title={words.automaticHint}>
          {words.automatic}
        </span>
      )}
    </span>
  ));
  const facts: [string, ReactNode][] = [
    [words.creator, link(item.creator, { creator: item.creator })],
    [words.date, item.date],
    [words.place, value("place", item.place)],
    [words.brand, value("brand", item.brand)],
    ...item.fields.map(({ name, values }): [string, ReactNode] => [
      fieldName(name, words),
      values.map((one) => value(name, one)),
    ]),
    [words.category, categories.length > 0 && categories],
    [words.credit, item.licences.length > 0 && item.credit],
    [words.restrictions, item.usageTerms],
    [words.reference, item.id],
  ];
  return (
    <dl className="facts">
      {facts
        .filter(([, content]) => content)
        .map(([name, content]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{content}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

function Details({ item }: { item: Item }): ReactNode {
  const words = useWords();
  const { key } = item;
  const title = item.title || words.untitled;
  useTitle(title);
  // Only suggestions depend on it, so a failure is not worth a message.
  useEffect(() => void api("POST /api/archive/items/{key}/views", { params: { key } }).catch(() => {}), [key]);
  const similar =
    useApi("GET /api/archive/items/{key}/similar", { params: { key }, query: { limit: 12 } }).data?.hits ?? [];
  return (
    <>
      <div className={item.hasPicture ? "archive-item with-picture" : "archive-item"}>
        {item.hasPicture && <Picture src={previewUrl(key, "large")} alt={title} eager className="large-preview" />}
        <div className="stack">
          <h1>{title}</h1>
          {item.description && <p className="item-description">{item.description}</p>}
          <Facts item={item} />
          {item.keywords.length > 0 && (
            <nav className="row" aria-label={words.keywords}>
              {item.keywords.map((word) => (
                <Link key={word} className="chip" to={searchUrl({ q: word })}>
                  {word}
                </Link>
              ))}
            </nav>
          )}
          {item.hasPicture && <LicenceChoice key={key} itemKey={key} licences={item.licences} />}
        </div>
      </div>
      {similar.length > 0 && (
        <section className="stack tight">
          <h2>{words.moreLikeThis}</h2>
          <Results label={words.moreLikeThis} hits={similar} />
        </section>
      )}
    </>
  );
}

export function ItemPage(): ReactNode {
  const words = useWords();
  const navigate = useNavigate();
  const cameFromHere = useLocation().key !== "default";
  const item = useApi("GET /api/archive/items/{key}", { params: { key: Number(useParams().key) } });
  return (
    <div className="page full-page stack archive-item-page">
      {cameFromHere && (
        <button type="button" className="button quiet" onClick={() => navigate(-1)}>
          <ArrowLeft />
          {words.back}
        </button>
      )}
      <Loaded query={item}>{(loaded) => <Details item={loaded} />}</Loaded>
    </div>
  );
}
