import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "../../api/hooks.ts";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { JobList } from "../jobs/job-list.tsx";
import { useJobs } from "../jobs/use-jobs.ts";
import { NextStepLink } from "../overview/next-step.tsx";
import { ExportForm } from "./export-form.tsx";

export function ExportPage(): ReactNode {
  const exports = useJobs().data?.jobs.filter(({ kind }) => kind === "export") ?? [];
  return (
    <Page title="Export" lead="Take the sorted items back to your shop or spreadsheet." width="narrow">
      <Loaded query={useApi("GET /api/overview")}>
        {({ items, statuses }) =>
          items > 0 ? (
            <ExportForm counts={statuses} />
          ) : (
            <Empty icon={Download} title="Nothing to export yet" action={<NextStepLink except="export" />} />
          )
        }
      </Loaded>
      <div aria-live="polite">
        <JobList label="Exports" jobs={exports} />
      </div>
    </Page>
  );
}
