import { BadgeCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction, useApi } from "../../api/hooks.ts";
import type { Item, Route } from "../../api/routes.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded, Loading, Pending } from "../../ui/states.tsx";
import { toast } from "../../ui/toasts.tsx";
import { type Choice, candidatesOf } from "../deciding/choices.tsx";
import { DecisionCard } from "../deciding/decision-card.tsx";
import { useLineUp } from "../deciding/use-line-up.ts";
import { counted } from "../parts/format.ts";
import { ErrorsBySource } from "./certificate.tsx";
import { Standing } from "./standing.tsx";

const AHEAD = 40;
const CHANGED: Route[] = ["GET /api/audits", "GET /api/overview", "GET /api/jobs"];

/** Without confidences, which would talk an auditor into agreeing. */
function choicesOf(item: Item): Choice[] {
  return candidatesOf(item).map(({ key, path }, at) => ({ key, path, note: at === 0 ? "The guess" : "" }));
}

export function OpenAudit({ auditKey }: { auditKey: number }): ReactNode {
  const params = { key: auditKey };
  const query = useApi(
    "GET /api/audits/{key}",
    { params, query: { limit: AHEAD } },
    { gcTime: 0, refetchInterval: ({ state }) => state.data?.state === "drawing" && 500 },
  );
  const desk = useLineUp(query.data?.items, () => query.refetch());
  const [asking, setAsking] = useState<"certify" | "give up">();
  const certify = useAction("POST /api/audits/{key}/certify", {
    refreshes: CHANGED,
    inline: true,
    onSuccess: ({ acceptable }) => toast(`${counted(acceptable, "item")} accepted.`),
  });
  const giveUp = useAction("DELETE /api/audits/{key}", { refreshes: CHANGED, inline: true });
  const close = (): void => setAsking(undefined);
  return (
    <Page title="Audit" width="full">
      <Loaded query={query}>
        {(audit) =>
          audit.state === "drawing" ? (
            <Loading />
          ) : (
            <div className="stack under-standing">
              <Standing audit={audit}>
                <button type="button" className="button quiet" onClick={() => setAsking("give up")}>
                  Give up
                </button>
                {audit.acceptable > 0 && (
                  <button type="button" className="button primary" onClick={() => setAsking("certify")}>
                    <BadgeCheck /> Accept {counted(audit.acceptable, "item")}
                  </button>
                )}
              </Standing>
              {desk.skipped.length > 0 && desk.waiting.length > 0 && (
                <p className="notice warning row spread">
                  A skipped item counts as wrong until it is answered.
                  <button type="button" className="button" onClick={desk.unskip}>
                    Go back to {counted(desk.skipped.length, "skipped item")}
                  </button>
                </p>
              )}
              <DecisionCard desk={desk} question="Is the guess right?" choicesOf={choicesOf}>
                {audit.items.length > 0 && (query.isFetching || query.error) ? (
                  <Pending query={query} />
                ) : (
                  <Empty icon={BadgeCheck} title="The sample is checked">
                    {audit.sentences.join(" ")}
                  </Empty>
                )}
              </DecisionCard>
              <ErrorsBySource sources={audit.sources} />
              {asking === "certify" && (
                <FormDialog
                  title="End the audit?"
                  action={`Accept ${counted(audit.acceptable, "item")}`}
                  request={certify}
                  onSubmit={() => certify.mutate({ params })}
                  onClose={close}
                >
                  <p>{audit.sentences.join(" ")}</p>
                </FormDialog>
              )}
              {asking === "give up" && (
                <FormDialog
                  title="Give up this audit?"
                  action="Give up"
                  danger
                  request={giveUp}
                  onSubmit={() => giveUp.mutate({ params })}
                  onClose={close}
                >
                  <p>Nothing is accepted. Your answers stay as labels, and the model may change its guesses again.</p>
                </FormDialog>
              )}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
