import { counted, percent } from "../catalog/figures.ts";
import { type Evaluation, evaluateOutcomes } from "../trust/evaluation.ts";
import type { ReportInput } from "./input.ts";
import { html, type Markup, type Section } from "./markup.ts";
import { page } from "./page.ts";
import { calibrationSection } from "./sections/calibration.ts";
import { categoriesSection } from "./sections/categories.ts";
import { coverageSection } from "./sections/coverage.ts";
import { matricesSection } from "./sections/matrices.ts";
import { methodsSection } from "./sections/methods.ts";
import { correctionsSection, pairsSection } from "./sections/offers.ts";
import { vocabularySection } from "./sections/vocabulary.ts";
import { weightsSection } from "./sections/weights.ts";

/** Needs at least one outcome. A section that has nothing to show is left out. */
export async function renderReport(input: ReportInput): Promise<string> {
  const evaluation = evaluateOutcomes(input.outcomes);
  const sections = [
    certificateSection(input),
    methodsSection(input),
    coverageSection(input, evaluation),
    calibrationSection(evaluation),
    categoriesSection(evaluation),
    matricesSection(input),
    await pairsSection(input),
    await correctionsSection(input),
    weightsSection(input),
    vocabularySection(input),
  ].filter((section) => section !== undefined);
  return page(`How well Shelfmark sorts ${input.subject}`, summary(input, evaluation), sections);
}

function summary({ method, signals, taxonomy, examples }: ReportInput, evaluation: Evaluation): Markup {
  const { items, accuracy, suggested, coverageAt95, macroF1 } = evaluation;
  const tiles: [number, string][] = [
    [accuracy, "of the items got the right category"],
    [
      suggested.coverage,
      `were sure enough to be suggested${suggested.coverage > 0 ? `, and ${percent(suggested.precision)} of those are right` : ""}`,
    ],
    [coverageAt95, "could be sorted with 95% right, at the best threshold in hindsight"],
    [macroF1, "is the average category’s score (macro F1)"],
  ];
  return html`<p class="quiet">${counted(items, "test item")} and ${counted(taxonomy.categories.length, "category", "categories")}. The method is ${method}, which reads ${new Intl.ListFormat("en-GB").format(signals)} and learnt from ${counted(examples, "example")}.</p>
<ul class="tiles">${tiles.map(([share, words]) => html`<li><b>${percent(share)}</b>${words}</li>`)}</ul>`;
}

function certificateSection({ certificate }: ReportInput): Section | undefined {
  if (!certificate) return undefined;
  const body = html`${certificate.map((sentence) => html`<p>${sentence}</p>`)}`;
  return { id: "certificate", name: "Certificate", heading: "What the audit showed", body };
}
