import type { UseQueryResult } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { refresh, useApi } from "../../api/hooks.ts";
import type { Job, Output } from "../../api/routes.ts";

const BUSY_MS = 700;
const IDLE_MS = 5000;

const NAMES: Record<string, string> = {
  import: "Import",
  sort: "Sorting",
  train: "Learning",
  export: "Export",
  audit: "Drawing a sample",
  certify: "Ending an audit",
  doubts: "Checking labels",
  follow: "Moving items",
  report: "Evaluation",
  index: "Search index",
};

export function jobName({ kind }: Job): string {
  return NAMES[kind] ?? kind[0].toUpperCase() + kind.slice(1);
}

export function isUnderWay({ state }: Job): boolean {
  return state === "waiting" || state === "running";
}

/** The latest jobs, newest first, as `useJobWatch` last read them. */
export function useJobs(): UseQueryResult<Output<"GET /api/jobs">> {
  return useApi("GET /api/jobs", {}, { staleTime: BUSY_MS });
}

/** Polls the jobs for the whole app, and has the pages read again whenever one ends. Gives those under way. */
export function useJobWatch(): Job[] {
  const { data } = useApi(
    "GET /api/jobs",
    {},
    { refetchInterval: ({ state }) => (state.data?.jobs.some(isUnderWay) ? BUSY_MS : IDLE_MS) },
  );
  const lastEnd = data && Math.max(0, ...data.jobs.map(({ endedAt }) => endedAt ?? 0));
  const seen = useRef(lastEnd);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== lastEnd) {
      refresh("GET /api/overview", "GET /api/items", "GET /api/categories", "GET /api/sources", "GET /api/doubts");
      refresh("GET /api/review", "GET /api/audits", "GET /api/audits/{key}");
    }
    seen.current = lastEnd;
  }, [lastEnd]);
  return data?.jobs.filter(isUnderWay) ?? [];
}
