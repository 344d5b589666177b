import { type ReactNode, useEffect } from "react";
import { Link } from "react-router";
import { useUser } from "../../account/session.ts";
import { refresh } from "../../api/hooks.ts";
import { useStore } from "../../ui/store.ts";
import { counted } from "../parts/format.ts";
import { nameOf } from "../parts/item.tsx";
import { type Decision, keepOutbox, letGo, outbox, save } from "./outbox.ts";
import "./unsaved.css";

/** The most that one request takes. */
const BATCH = 500;

async function saveAgain(decisions: readonly Decision[]): Promise<void> {
  await save(decisions.slice(0, BATCH));
  await refresh("GET /api/items", "GET /api/items/{key}", "GET /api/audits/{key}", "GET /api/overview");
}

function Disputed({ decision }: { decision: Decision }): ReactNode {
  const { item, category, conflict } = decision;
  return (
    <li>
      <p>
        <Link to={`/staff/items?item=${item.key}`}>{nameOf(item)}</Link>: you chose <strong>{category.path}</strong>,
        but {conflict?.author} had just{" "}
        {conflict?.category ? (
          <>
            chosen <strong>{conflict.category.path}</strong>
          </>
        ) : (
          "changed it"
        )}
        .
      </p>
      <button type="button" className="button" onClick={() => letGo([decision])}>
        Keep theirs
      </button>
      <button type="button" className="button" onClick={() => saveAgain([decision])}>
        Use mine
      </button>
    </li>
  );
}

/** Stands on every page for as long as a decision is refused or could not be sent. */
export function Unsaved(): ReactNode {
  const userKey = useUser()?.key;
  const decisions = useStore(outbox);
  const failed = decisions.filter(({ failure }) => failure);
  const disputed = decisions.filter(({ conflict }) => conflict);
  useEffect(() => (userKey === undefined ? undefined : keepOutbox(userKey)), [userKey]);
  useEffect(() => {
    // The server's history already holds a disputed decision.
    const warn = (event: Event): unknown => outbox.get().some(({ conflict }) => !conflict) && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, []);
  if (failed.length + disputed.length === 0) return null;
  return (
    <section className="unsaved" role="alert" aria-label="Decisions that need you">
      <ul className="stack tight">
        {failed.length > 0 && (
          <li>
            <p>
              <strong>{counted(failed.length, "decision")} not saved.</strong> {failed[0].failure}
            </p>
            <button type="button" className="button" onClick={() => letGo(failed)}>
              Discard
            </button>
            <button type="button" className="button" onClick={() => saveAgain(failed)}>
              Save again
            </button>
          </li>
        )}
        {disputed.map((decision) => (
          <Disputed key={decision.item.key} decision={decision} />
        ))}
      </ul>
    </section>
  );
}
