import type { ReactNode } from "react";
import { useApi } from "../../api/hooks.ts";
import type { Item } from "../../api/routes.ts";
import { leafName } from "../../ui/category-path.tsx";
import { Picture } from "../../ui/picture.tsx";
import { Problem } from "../../ui/states.tsx";
import { nameOf, pictureUrl } from "../parts/item.tsx";
import { REVIEW_REASONS } from "../parts/status.tsx";

const SIGNALS = { words: "its words", meaning: "what its text means", picture: "its picture" };
const SIMILAR = 4;

/** None when the picture decided: the strongest words of a text that said nothing are noise. */
export function tellingWords({ explanation }: Item): string[] {
  return explanation && explanation.decidedBy !== "picture" ? explanation.words : [];
}

export function Why({ item }: { item: Item }): ReactNode {
  const { category, explanation, reviewReason } = item;
  const words = tellingWords(item)
    .map((word) => `“${word}”`)
    .join(", ");
  const sentences = [
    explanation && category && `${leafName(category.path)} comes first by ${SIGNALS[explanation.decidedBy]}.`,
    words && `The telling words: ${words}.`,
    reviewReason && (reviewReason !== "unsure" || !explanation) && `${REVIEW_REASONS[reviewReason]}.`,
  ].filter(Boolean);
  if (sentences.length === 0) return null;
  return (
    <section className="card stack tight">
      <h3>Why</h3>
      <p className="soft small">{sentences.join(" ")}</p>
    </section>
  );
}

function useSimilar(item: Item | undefined): ReturnType<typeof useApi<"GET /api/items/{key}/similar">> {
  const params = { key: item?.key ?? 0 };
  return useApi("GET /api/items/{key}/similar", { params }, { enabled: Boolean(item), staleTime: 60_000 });
}

/** `next` is read ahead. */
export function Similar({ item, next }: { item: Item; next: Item | undefined }): ReactNode {
  const { data, error } = useSimilar(item);
  useSimilar(data && next);
  return (
    <section className="card stack tight decision-similar">
      <h3>Similar labelled items</h3>
      <Problem error={error} />
      {data?.items.length === 0 && <p className="soft small">Nobody has labelled anything like it yet.</p>}
      <ul className="similar">
        {data?.items.slice(0, SIMILAR).map((similar) => (
          <li key={similar.key}>
            {similar.picture && <Picture src={pictureUrl(similar, "thumbnail")} className="thumbnail" />}
            <div>
              <p className="clamp soft">{nameOf(similar)}</p>
              {similar.category && <strong title={similar.category.path}>{leafName(similar.category.path)}</strong>}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
