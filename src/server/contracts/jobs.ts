import { z } from "zod";
import { byKey, type Contracts, key, STAFF, time } from "./contract.ts";

export const job = z
  .object({
    key,
    kind: z
      .string()
      .describe("import, sort, train, export, audit, certify, follow, doubts, report, or one of the archive's."),
    state: z.enum(["waiting", "running", "done", "failed", "cancelled"]),
    step: z.string().nullable(),
    done: z.number(),
    total: z.number().nullable(),
    summary: z.array(z.string()).describe("What it did, in sentences."),
    download: z.string().nullable().describe("The path of the file that it made."),
    error: z.string().nullable(),
    createdAt: time,
    endedAt: time.nullable(),
  })
  .meta({ id: "Job" });

export const JOBS = {
  "GET /api/jobs": {
    summary: "The latest jobs, newest first",
    roles: STAFF,
    response: z.object({ jobs: z.array(job) }),
  },
  "POST /api/jobs": {
    summary: "Sort what is unsorted, train and sort again, look for doubtful labels, or make the evaluation report",
    roles: STAFF,
    body: z.object({ kind: z.enum(["sort", "train", "doubts", "report"]) }),
    response: job,
  },
  "GET /api/jobs/{key}": { summary: "A job's progress", roles: STAFF, params: byKey, response: job },
  "POST /api/jobs/{key}/cancel": {
    summary: "Stop a job. What it has stored stays",
    roles: STAFF,
    params: byKey,
    response: job,
  },
  "GET /api/jobs/{key}/file": {
    summary: "Download an export",
    roles: STAFF,
    params: byKey,
    response: "application/octet-stream",
  },
} as const satisfies Contracts;
