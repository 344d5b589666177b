import { Star } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { Link } from "react-router";
import { urlOf } from "../../api/client.ts";
import type { Output } from "../../api/routes.ts";
import { leafName } from "../../ui/category-path.tsx";
import { Picture } from "../../ui/picture.tsx";
import { PictureGrid } from "../../ui/picture-grid.tsx";
import { useWords } from "../words/language.tsx";
import "./results.css";

export type Hit = Output<"GET /api/archive/search">["hits"][number];

export function previewUrl(key: number, size: "small" | "large" = "small"): string {
  return urlOf("GET /api/archive/items/{key}/preview", { params: { key }, query: { size } });
}

function Marked({ text, highlights }: { text: string; highlights: readonly (readonly number[])[] }): ReactNode {
  const parts = highlights.flatMap(([start, end], at) => [
    text.slice(highlights[at - 1]?.[1] ?? 0, start),
    <mark key={start}>{text.slice(start, end)}</mark>,
  ]);
  return [...parts, text.slice(highlights.at(-1)?.[1] ?? 0)];
}

function Tile({ hit, framed }: { hit: Hit; framed: boolean }): ReactNode {
  const words = useWords();
  const [fit, setFit] = useState<"contain" | "cover">("contain");
  // A landscape loses little by filling the frame. An upright photo or a product would lose its subject.
  const fillIfLandscape = ({ target }: SyntheticEvent): void => {
    const { naturalWidth, naturalHeight } = target as HTMLImageElement;
    if (naturalWidth > 1.15 * naturalHeight && naturalWidth < 1.85 * naturalHeight) setFit("cover");
  };
  const byline = [hit.creator, hit.date, framed ? undefined : hit.place].filter(Boolean).join(" · ");
  return (
    <Link
      to={`/archive/items/${hit.key}`}
      className={framed ? "tile hit" : "tile hit words-only"}
      onLoad={fillIfLandscape}
    >
      {framed && <Picture src={hit.hasPicture ? previewUrl(hit.key) : undefined} fit={fit} />}
      <span className="clamp hit-title">
        {hit.title ? <Marked text={hit.title} highlights={hit.highlights} /> : words.untitled}
      </span>
      {hit.excerpt && (
        <span className="clamp soft">
          <Marked {...hit.excerpt} />
        </span>
      )}
      {byline && <span className="soft">{byline}</span>}
      {hit.category && (
        <span className="soft hit-category">
          {hit.preferred && <Star role="img" aria-hidden={false} aria-label={words.myCategories} />}
          {leafName(hit.category)}
          {hit.automatic && <i title={words.automaticHint}> · {words.automatic.toLowerCase()}</i>}
        </span>
      )}
    </Link>
  );
}

/** With `shelf`, one row that scrolls sideways. */
export function Results({ label, hits, shelf }: { label: string; hits: readonly Hit[]; shelf?: boolean }): ReactNode {
  const framed = hits.some(({ hasPicture }) => hasPicture);
  return (
    <div className={`results ${framed ? "" : "no-pictures"} ${shelf ? "shelf" : ""}`}>
      <PictureGrid label={label} items={hits} size="large">
        {(hit) => <Tile hit={hit} framed={framed} />}
      </PictureGrid>
    </div>
  );
}
