import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useApi } from "../../api/hooks.ts";
import type { Overview } from "../../api/routes.ts";
import { StartJob } from "../jobs/start-job.tsx";
import "./next-step.css";

type Step = Overview["next"]["step"];

const LINKS = {
  import: ["import", "Import items"],
  wait: ["jobs", "See the jobs"],
  taxonomy: ["taxonomy", "Add categories"],
  review: ["review", "Start reviewing"],
  audit: ["audit", "Go to the audit"],
  export: ["export", "Export"],
};

function StepButton({ step }: { step: Step }): ReactNode {
  if (step === "sort") return <StartJob kind="sort" label="Sort now" primary />;
  const [path, label] = LINKS[step];
  return (
    <Link className="button primary" to={`/staff/${path}`}>
      {label} <ArrowRight />
    </Link>
  );
}

/** The way on from a page whose work is done. */
export function NextStepLink({ except }: { except: Step }): ReactNode {
  const step = useApi("GET /api/overview").data?.next.step;
  return step && step !== except && <StepButton step={step} />;
}

export function NextStep({ next }: Pick<Overview, "next">): ReactNode {
  return (
    <section className="card next-step">
      <div>
        <h2>Next step</h2>
        <p>{next.text}</p>
      </div>
      <StepButton step={next.step} />
    </section>
  );
}
