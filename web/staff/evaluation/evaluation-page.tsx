import { ChartLine, ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { urlOf } from "../../api/client.ts";
import { useApi } from "../../api/hooks.ts";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { LatestRun, StartJob } from "../jobs/start-job.tsx";
import { moment } from "../parts/format.ts";
import "./evaluation-page.css";

const REPORT = urlOf("GET /api/report", {});

export function EvaluationPage(): ReactNode {
  const query = useApi("GET /api/overview");
  const madeAt = query.data?.reportedAt;
  const actions = madeAt && (
    <>
      <span className="soft">Made {moment(madeAt)}</span>
      <a className="button" href={REPORT} target="_blank" rel="noreferrer">
        Open on its own <ExternalLink />
      </a>
      <StartJob kind="report" label="Evaluate again" />
    </>
  );
  return (
    <Page title="Evaluation" actions={actions} width="full">
      <LatestRun kind="report" />
      <Loaded query={query}>
        {() =>
          madeAt ? (
            <iframe key={madeAt} className="report" title="Evaluation report" src={REPORT} />
          ) : (
            <Empty
              icon={ChartLine}
              title="How good is it?"
              action={<StartJob kind="report" label="Evaluate" primary />}
            >
              Some of your labels are held back to test on. The report shows the accuracy of each category, what is
              confused with what, and how much could be published at each precision.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
