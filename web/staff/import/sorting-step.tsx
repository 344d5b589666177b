import type { ReactNode } from "react";
import { Link } from "react-router";
import { useApi } from "../../api/hooks.ts";
import { Loaded } from "../../ui/states.tsx";
import { FailedItems } from "../jobs/failed-items.tsx";
import { JobList } from "../jobs/job-list.tsx";
import { isUnderWay, useJobs } from "../jobs/use-jobs.ts";
import { NextStep } from "../overview/next-step.tsx";
import { StatusShares } from "../overview/status-shares.tsx";
import { counted } from "../parts/format.ts";

const KINDS = ["import", "train", "sort"];

/** The import, and the learning and sorting that it sets off. */
export function SortingStep({ jobKey }: { jobKey: number }): ReactNode {
  const query = useJobs();
  const jobs = query.data?.jobs.filter(({ key, kind }) => key >= jobKey && KINDS.includes(kind)).toReversed() ?? [];
  const busy = jobs.some(isUnderWay);
  const overview = useApi("GET /api/overview", {}, { refetchInterval: busy && 1000 }).data;
  return (
    <Loaded query={query}>
      {() => (
        <>
          <JobList label="Progress" jobs={jobs} />
          {jobs[0]?.state === "failed" && (
            <div className="row">
              <Link className="button primary" to="/staff/import">
                Choose other files
              </Link>
            </div>
          )}
          {overview && overview.items > 0 && (
            <>
              <section className="card stack">
                <h2>{counted(overview.items, "item")}</h2>
                <StatusShares counts={overview.statuses} />
              </section>
              <FailedItems />
              {!busy && <NextStep next={overview.next} />}
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
