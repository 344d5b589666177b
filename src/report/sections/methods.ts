import { percent } from "../../catalog/figures.ts";
import type { ReportInput } from "../input.ts";
import { html, meter, type Section, table } from "../markup.ts";

export function methodsSection({ methods, method: shown }: ReportInput): Section | undefined {
  if (!methods?.length) return undefined;
  const header = ["Method", "Right", "By text alone", "Macro F1", "Recall at 90%", "Coverage at 95%", "Seconds"];
  const rows = methods
    .toSorted((a, b) => b.accuracy - a.accuracy)
    .map((one) => [
      one.method === shown ? html`<b>${one.method}</b>` : one.method,
      meter(one.accuracy),
      ...[one.textOnlyAccuracy, one.macroF1, one.recallAt90, one.coverageAt95].map((share) =>
        typeof share === "number" ? percent(share) : "–",
      ),
      one.seconds.toFixed(1),
    ]);
  return {
    id: "methods",
    name: "Methods",
    heading: "The methods side by side",
    body: html`<p>Each learnt from the same examples and sorted the same items. “By text alone” is the trained method with no picture to look at. Recall and coverage are at the precision named. The rest of this page is about <b>${shown}</b>.</p>${table("Methods", header, rows)}`,
  };
}
