import { ListTodo } from "lucide-react";
import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { FailedItems } from "./failed-items.tsx";
import { JobList } from "./job-list.tsx";
import { StartJob } from "./start-job.tsx";
import { useJobs } from "./use-jobs.ts";

export function JobsPage(): ReactNode {
  const actions = (
    <>
      <StartJob kind="sort" label="Sort new items" />
      <StartJob kind="train" label="Learn and sort again" />
    </>
  );
  return (
    <Page
      title="Jobs"
      lead="They go on when you close this page, and after a restart."
      actions={actions}
      width="narrow"
    >
      <FailedItems />
      <Loaded query={useJobs()}>
        {({ jobs }) =>
          jobs.length > 0 ? (
            <JobList label="Jobs" jobs={jobs} />
          ) : (
            <Empty icon={ListTodo} title="No jobs yet">
              Imports, sorting, learning and exports show here.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
