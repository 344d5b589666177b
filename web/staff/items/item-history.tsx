import type { ReactNode } from "react";
import type { Output } from "../../api/routes.ts";
import { CategoryPath } from "../../ui/category-path.tsx";
import { moment } from "../parts/format.ts";
import { StatusDot } from "../parts/status.tsx";

type Entry = Output<"GET /api/items/{key}">["history"][number];

function who({ origin, author }: Entry): string {
  return {
    person: `Chosen by ${author}`,
    import: `Imported from ${author}`,
    model: "Guessed by the model",
    certificate: "Accepted by an audit",
    taxonomy: `Taxonomy edit: ${author}`,
  }[origin];
}

const OUTCOMES = { undone: "Undone", refused: "Not applied: it had just changed" };

export function ItemHistory({ history }: { history: readonly Entry[] }): ReactNode {
  return (
    <section className="stack tight">
      <h3>History</h3>
      {history.length === 0 && <p className="soft small">No person has given it a category yet.</p>}
      <ol className="history">
        {history.map((entry) => (
          <li key={entry.key}>
            <StatusDot status={entry.outcome === "applied" ? entry.status : "unsorted"} />
            <div>
              {entry.category ? <CategoryPath path={entry.category.path} /> : "No category"}{" "}
              {entry.outcome !== "applied" && <span className="badge">{OUTCOMES[entry.outcome]}</span>}
              <p className="soft small">
                {who(entry)}, {moment(entry.at)}
              </p>
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}
