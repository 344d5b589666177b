import { BadgeCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useAction, useApi } from "../../api/hooks.ts";
import { submitted } from "../../ui/field.tsx";
import { Empty, Loaded, Problem } from "../../ui/states.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { useJobs } from "../jobs/use-jobs.ts";
import { NextStepLink } from "../overview/next-step.tsx";
import { counted } from "../parts/format.ts";
import { PrecisionField } from "../parts/precision-field.tsx";

export function StartAudit(): ReactNode {
  const [url, setUrl] = useUrlState<"precision">();
  const usual = useApi("GET /api/preferences").data?.precision;
  const precision = Number(url.precision) || usual;
  const failure = useJobs().data?.jobs.find(({ kind }) => kind === "audit")?.error;
  const start = useAction("POST /api/audits", { refreshes: ["GET /api/audits", "GET /api/jobs"], inline: true });
  return (
    <Loaded query={useApi("GET /api/overview")}>
      {({ statuses }) =>
        statuses.suggested + statuses.review === 0 ? (
          <Empty icon={BadgeCheck} title="Nothing to audit" action={<NextStepLink except="audit" />}>
            An audit checks the model's guesses, and none is waiting.
          </Empty>
        ) : (
          <form className="card stack" onSubmit={submitted(() => start.mutate({ body: { precision } }))}>
            <h2>New audit</h2>
            <p>
              {counted(statuses.suggested + statuses.review, "guess", "guesses")} have not been checked. The audit
              freezes the surest of them, so that further learning cannot change what you vouch for, and shows you a
              sample. Your answers are kept as labels.
            </p>
            {precision && (
              <PrecisionField
                label="Accepted items must be"
                hint="A higher bar takes more checks, and accepts fewer items."
                value={precision}
                onChange={(next) => setUrl({ precision: next }, { replace: true })}
              />
            )}
            <Problem error={start.error ?? (failure ? new Error(`The last audit did not start: ${failure}`) : null)} />
            <div className="row">
              <button type="submit" className="button primary" disabled={start.isPending}>
                Start an audit
              </button>
            </div>
          </form>
        )
      }
    </Loaded>
  );
}
