import { Ban, CircleAlert, CircleCheck, Clock, Download } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "../../api/hooks.ts";
import type { Job } from "../../api/routes.ts";
import { count, moment } from "../parts/format.ts";
import { isUnderWay, jobName } from "./use-jobs.ts";
import "./job-list.css";

const STATES: Record<Job["state"], { name: string; icon: ReactNode }> = {
  waiting: { name: "Waiting", icon: <Clock /> },
  running: { name: "Running", icon: <span className="spinner" /> },
  done: { name: "Done", icon: <CircleCheck /> },
  failed: { name: "Failed", icon: <CircleAlert /> },
  cancelled: { name: "Cancelled", icon: <Ban /> },
};

function JobProgress({ job }: { job: Job }): ReactNode {
  return <progress aria-label={jobName(job)} max={job.total || undefined} value={job.total ? job.done : undefined} />;
}

function standing({ state, step, done, total, endedAt }: Job): string {
  if (endedAt) return `${STATES[state].name} ${moment(endedAt)}`;
  if (state === "waiting") return STATES.waiting.name;
  const amount = done > 1 && (total ? `${count(Math.round(done))} of ${count(total)}` : count(done));
  return [step ?? STATES.running.name, amount].filter(Boolean).join(": ");
}

function JobLine({ job }: { job: Job }): ReactNode {
  const cancel = useAction("POST /api/jobs/{key}/cancel", { refreshes: ["GET /api/jobs"] });
  return (
    <li data-state={job.state}>
      <span className="job-icon">{STATES[job.state].icon}</span>
      <div className="job-text">
        <p className="row">
          <strong>{jobName(job)}</strong> <span className="soft small">{standing(job)}</span>
        </p>
        {job.state === "running" && <JobProgress job={job} />}
        {job.summary.length > 0 && <p className="soft">{job.summary.join(" ")}</p>}
        {job.error && <p className="notice danger">{job.error}</p>}
      </div>
      {isUnderWay(job) && (
        <button
          type="button"
          className="button quiet"
          disabled={cancel.isPending}
          onClick={() => cancel.mutate({ params: { key: job.key } })}
        >
          Cancel
        </button>
      )}
      {job.download && (
        <a className="button" href={job.download} download>
          <Download /> Download
        </a>
      )}
    </li>
  );
}

export function JobList({ label, jobs }: { label: string; jobs: readonly Job[] }): ReactNode {
  if (jobs.length === 0) return null;
  return (
    <ul className="card job-list" aria-label={label}>
      {jobs.map((job) => (
        <JobLine key={job.key} job={job} />
      ))}
    </ul>
  );
}
