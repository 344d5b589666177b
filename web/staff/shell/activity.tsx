import type { ReactNode } from "react";
import { Link } from "react-router";
import { jobName, useJobWatch } from "../jobs/use-jobs.ts";
import { percent } from "../parts/format.ts";

/** What the server is busy with. */
export function Activity(): ReactNode {
  const jobs = useJobWatch();
  const job = jobs.findLast(({ state }) => state === "running") ?? jobs.at(-1);
  if (!job) return null;
  return (
    <Link className="activity soft small" to="/staff/jobs">
      <span className="spinner" />
      {jobName(job)} {job.total ? percent(job.done / job.total) : null}
    </Link>
  );
}
