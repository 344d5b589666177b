import type { ReactNode } from "react";
import { useApi } from "../../api/hooks.ts";
import { Page } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { FilesStep } from "../import/files-step.tsx";
import { FailedItems } from "../jobs/failed-items.tsx";
import { JobList } from "../jobs/job-list.tsx";
import { isUnderWay, useJobs } from "../jobs/use-jobs.ts";
import { counted } from "../parts/format.ts";
import { Accuracy } from "./accuracy.tsx";
import { NextStep } from "./next-step.tsx";
import { StatusShares } from "./status-shares.tsx";

export function OverviewPage(): ReactNode {
  const underWay = useJobs().data?.jobs.filter(isUnderWay) ?? [];
  const query = useApi("GET /api/overview", {}, { refetchInterval: underWay.length > 0 ? 2000 : 30_000 });
  if (query.data?.items === 0 && underWay.length === 0) {
    return (
      <Page title="Welcome" lead="Bring in your items, and Shelfmark sorts them into your categories." width="narrow">
        <FilesStep />
      </Page>
    );
  }
  return (
    <Page title="Overview">
      <Loaded query={query}>
        {({ next, items, categories, statuses, models, notes }) => (
          <>
            <NextStep next={next} />
            <FailedItems />
            <section className="card stack">
              <h2>
                {counted(items, "item")} in {counted(categories, "category", "categories")}
              </h2>
              <StatusShares counts={statuses} />
            </section>
            <Accuracy models={models} notes={notes} />
            <JobList label="Jobs under way" jobs={underWay} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
