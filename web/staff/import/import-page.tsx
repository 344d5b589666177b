import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Page } from "../../ui/page.tsx";
import { useUrlState } from "../../ui/url-state.ts";
import { ColumnsStep } from "./columns-step.tsx";
import { FilesStep } from "./files-step.tsx";
import { SortingStep } from "./sorting-step.tsx";
import { TaxonomyStep } from "./taxonomy-step.tsx";
import "./import-page.css";

const STEPS = ["Files", "Columns", "Categories", "Sorting"] as const;

function stepOf({ job, upload, step }: Partial<Record<string, string>>): (typeof STEPS)[number] {
  if (job) return "Sorting";
  if (!upload) return "Files";
  return step === "taxonomy" ? "Categories" : "Columns";
}

export function ImportPage(): ReactNode {
  const [url] = useUrlState<string>();
  const step = stepOf(url);
  return (
    <Page title="Import" width="narrow">
      <ol className="steps" aria-label="Steps">
        {STEPS.map((name, at) => (
          <li key={name} aria-current={name === step ? "step" : undefined}>
            <span>{at < STEPS.indexOf(step) ? <Check /> : at + 1}</span> {name}
          </li>
        ))}
      </ol>
      {step === "Files" && <FilesStep />}
      {step === "Columns" && <ColumnsStep />}
      {step === "Categories" && <TaxonomyStep />}
      {step === "Sorting" && <SortingStep jobKey={Number(url.job)} />}
    </Page>
  );
}
