import type { ReactNode } from "react";
import { useAction } from "../../api/hooks.ts";
import type { Input } from "../../api/routes.ts";
import { JobList } from "./job-list.tsx";
import { isUnderWay, useJobs } from "./use-jobs.ts";

type Kind = Input<"POST /api/jobs">["body"]["kind"];

export function StartJob({ kind, label, primary }: { kind: Kind; label: string; primary?: boolean }): ReactNode {
  const start = useAction("POST /api/jobs", { refreshes: ["GET /api/jobs", "GET /api/overview"] });
  const busy = useJobs().data?.jobs.some((job) => job.kind === kind && isUnderWay(job));
  return (
    <button
      type="button"
      className={primary ? "button primary" : "button"}
      disabled={busy || start.isPending}
      onClick={() => start.mutate({ body: { kind } })}
    >
      {label}
    </button>
  );
}

/** The latest job of a kind, while it runs or when it has failed. */
export function LatestRun({ kind }: { kind: Kind }): ReactNode {
  const job = useJobs().data?.jobs.find((candidate) => candidate.kind === kind);
  return <JobList label="Progress" jobs={job && (isUnderWay(job) || job.state === "failed") ? [job] : []} />;
}
