import { CheckCheck, CircleHelp } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useApi } from "../../api/hooks.ts";
import type { Item } from "../../api/routes.ts";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import type { Choice } from "../deciding/choices.tsx";
import { DecisionCard } from "../deciding/decision-card.tsx";
import { useLineUp } from "../deciding/use-line-up.ts";
import { LatestRun, StartJob } from "../jobs/start-job.tsx";
import { count, moment } from "../parts/format.ts";

interface Doubt extends Item {
  suggestion: Choice;
}

function choicesOf({ category, suggestion }: Doubt): Choice[] {
  return category ? [{ ...category, note: "Its label" }, suggestion] : [suggestion];
}

export function DoubtsPage(): ReactNode {
  const query = useApi("GET /api/doubts", {}, { gcTime: 0 });
  const doubts = useMemo(
    () =>
      query.data?.doubts.map(({ item, suggestion, confidence }) => ({
        ...item,
        suggestion: { ...suggestion, confidence },
      })),
    [query.data],
  );
  const desk = useLineUp(doubts, ({ waiting }) => waiting.length === 0 && query.refetch());
  const actions = query.data?.checkedAt && (
    <>
      <span className="soft number">{count(desk.waiting.length)} left</span>
      <StartJob kind="doubts" label="Check again" />
    </>
  );
  return (
    <Page title="Doubtful labels" actions={actions} width="full">
      <LatestRun kind="doubts" />
      <Loaded query={query}>
        {({ checkedAt }) => (
          <DecisionCard desk={desk} question="Keep its label, or change it?" choicesOf={choicesOf}>
            {checkedAt ? (
              <Empty icon={CheckCheck} title="No label is in doubt">
                Last checked {moment(checkedAt)}.
              </Empty>
            ) : (
              <Empty
                icon={CircleHelp}
                title="Find slips among your labels"
                action={<StartJob kind="doubts" label="Check the labels" primary />}
              >
                Each label is compared with what the other labels say it should be. Nothing changes until you decide.
              </Empty>
            )}
          </DecisionCard>
        )}
      </Loaded>
    </Page>
  );
}
