import { sep } from "node:path";
import type { Collection } from "../../collection/collection.ts";
import { type JobRow, readJob } from "../../collection/jobs/jobs.ts";
import type { Job } from "../api-types.ts";

/** People know an uploaded file by its own name. */
export function withoutUploadPaths(message: string, collection: Collection): string {
  const [head, ...rest] = message.split(collection.path("uploads") + sep);
  return head + rest.map((part) => part.replace(/^[\da-f-]{36}[/\\]?/i, "")).join("");
}

export function jobView(
  collection: Collection,
  { key, kind, state, step, done, total, result, error, createdAt, endedAt }: JobRow,
): Job {
  const { summary = [], file } = JSON.parse(result ?? "null") ?? {};
  const download = file ? `/api/jobs/${key}/file` : null;
  return {
    key,
    kind,
    state,
    step,
    done,
    total,
    summary,
    download,
    error: error && withoutUploadPaths(error, collection),
    createdAt,
    endedAt,
  };
}

export async function showJob(collection: Collection, key: number): Promise<Job> {
  return jobView(collection, await readJob(collection.db, key));
}
