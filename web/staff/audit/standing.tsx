import type { ReactNode } from "react";
import type { Audit } from "../../api/routes.ts";
import { count, counted, exactPercent } from "../parts/format.ts";

function headline({ outlook, next, acceptable, precision }: Audit): string {
  const further = next && `Check ${count(next.rows)} more to accept about ${count(next.accepted)}`;
  if (acceptable > 0) return `${counted(acceptable, "item")} can be accepted now${further ? `. ${further}` : ""}`;
  if (outlook === "model-too-weak") return `Too many guesses are wrong for ${exactPercent(precision)}`;
  if (outlook === "too-few-items") return "Too few items for a sample to speak for the rest";
  return further ?? "Nothing can be accepted yet";
}

/** How far an audit is from its certificate. */
export function Standing({ audit, children }: { audit: Audit; children: ReactNode }): ReactNode {
  const { checked, wrong, next, precision, population } = audit;
  return (
    <section className="card stack tight">
      <div className="row spread">
        <div className="grow">
          <h2>{headline(audit)}</h2>
          <p className="soft small">
            {count(checked)} checked, {count(wrong)} wrong.{" "}
            <span className="wide-only">
              Aiming at {exactPercent(precision)} right among {counted(population, "frozen guess", "frozen guesses")}.
            </span>
          </p>
        </div>
        <div className="row">{children}</div>
      </div>
      {next && <progress aria-label="Progress toward a certificate" max={checked + next.rows} value={checked} />}
    </section>
  );
}
