import { useQuery } from "@tanstack/react-query";
import { CheckCheck } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { api } from "../../api/client.ts";
import type { Item, Output } from "../../api/routes.ts";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded, Pending } from "../../ui/states.tsx";
import { DecisionCard } from "../deciding/decision-card.tsx";
import { company } from "../deciding/outbox.ts";
import { useLineUp } from "../deciding/use-line-up.ts";
import { NextStepLink } from "../overview/next-step.tsx";
import { count } from "../parts/format.ts";
import { ReviewTabs } from "./review-tabs.tsx";

const AHEAD = 40;
const REFILL_AT = 30;
const MOST = 500;

function shuffled(items: readonly Item[]): Item[] {
  return items
    .map((item) => ({ item, place: Math.random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

async function readQueue(skipped: number): Promise<Output<"GET /api/review">> {
  const queue = await api("GET /api/review", { query: { limit: Math.min(MOST, AHEAD + skipped) } });
  // People who all started at the head of one queue would meet at every item.
  return company.get() ? { ...queue, items: shuffled(queue.items) } : queue;
}

export function ReviewPage(): ReactNode {
  const skipped = useRef(0);
  // Not cached between visits: the list from the last one starts with items that have been decided since.
  const queue = useQuery({ queryKey: ["GET /api/review"], queryFn: () => readQueue(skipped.current), gcTime: 0 });
  const desk = useLineUp(queue.data?.items, (lineUp) => {
    skipped.current = lineUp.skipped.length;
    if (lineUp.waiting.length <= REFILL_AT) queue.refetch({ cancelRefetch: lineUp.waiting.length === 0 });
  });
  const uncounted = queue.data?.items.filter(({ key }) => desk.decided.has(key)).length ?? 0;
  const left = Math.max((queue.data?.total ?? 0) - uncounted, desk.waiting.length);
  const actions = (
    <>
      {queue.data && (
        <span className="soft number">
          {count(left)} left{desk.decided.size > 0 && `, ${count(desk.decided.size)} done`}
        </span>
      )}
      <ReviewTabs />
    </>
  );
  return (
    <Page title="Review" actions={actions} width="full">
      <Loaded query={queue}>
        {() => (
          <DecisionCard desk={desk} question="Which category?">
            {left > 0 && (queue.isFetching || queue.error) ? (
              <Pending query={queue} />
            ) : (
              <Empty icon={CheckCheck} title="Nothing to review" action={<NextStepLink except="review" />}>
                Items come here when the model is not sure enough of them.
              </Empty>
            )}
          </DecisionCard>
        )}
      </Loaded>
    </Page>
  );
}
