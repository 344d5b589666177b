import { number, percent } from "../../catalog/figures.ts";
import { atPrecision, type CurvePoint, precisionCurve } from "../../trust/curve.ts";
import type { Evaluation } from "../../trust/evaluation.ts";
import { isRight, type Outcome } from "../../trust/outcome.ts";
import { chart, type Series } from "../chart.ts";
import type { ReportInput } from "../input.ts";
import { html, type Markup, type Section, table } from "../markup.ts";

const MOST_LINES = 6;
const STEPS = 100;

export function coverageSection(input: ReportInput, evaluation: Evaluation): Section {
  const lines = linesOf(input).map(([name, outcomes]) => ({ name, curve: curveOf(outcomes) }));
  const series = (measure: "precision" | "recall"): Series[] =>
    lines.map(({ name, curve }) => ({ name, points: thinned(curve).map((point) => [point.coverage, point[measure]]) }));
  const precisions = series("precision");
  const lowest = Math.min(...precisions.flatMap(({ points }) => points.map(([, precision]) => precision)));
  const from = [0.9, 0.75, 0.5, 0].find((start) => start <= lowest);
  const coverage = { label: "Share of items used, surest first (coverage)" };
  const target: Series = {
    name: "95%",
    shape: "guide",
    points: [
      [0, 0.95],
      [1, 0.95],
    ],
  };
  const start = Math.ceil(100 * atPrecision(lines[0].curve, 0.95).threshold);
  return {
    id: "coverage",
    name: "Automation",
    heading: "How much can be left to the model",
    body: html`<p>Every guess comes with a confidence. Using only the surest guesses gives fewer mistakes, and leaves more for a person to sort. The dashed line marks 95% right.</p>
<div class="columns">
${chart("How many of the used guesses are right", coverage, { label: "Precision", from }, [...precisions, target])}
${chart("How many of all items end up rightly sorted", coverage, { label: "Recall" }, series("recall"))}
</div>${slider(evaluation, start)}
<details><summary>Show the thresholds as a table</summary>${table(
      "Thresholds",
      ["Confidence of at least", "Coverage", "Precision", "Recall"],
      evaluation.thresholds
        .filter((point, step) => point.coverage > 0 && (step % 5 === 0 || step > 95))
        .map((point) => [
          point.threshold.toFixed(2),
          ...[point.coverage, point.precision, point.recall].map((share) => percent(share)),
        ]),
    )}</details>`,
  };
}

/** The model itself first. Of many methods, the weakest shows the range and the best few fill it. */
function linesOf({ method, outcomes, methods, contrasts }: ReportInput): [string, readonly Outcome[]][] {
  const others = (methods ?? [])
    .filter((other) => other.outcomes && other.method !== method)
    .sort((a, b) => b.accuracy - a.accuracy)
    .filter((_, place, { length }) => place < MOST_LINES - 2 || place === length - 1)
    .map((other): [string, readonly Outcome[]] => [other.method, other.outcomes ?? []]);
  if (others.length > 0) return [[method, outcomes], ...others];
  return contrasts.words
    ? [
        ["All signals", outcomes],
        ["Words alone", contrasts.words],
      ]
    : [[method, outcomes]];
}

function curveOf(outcomes: readonly Outcome[]): CurvePoint[] {
  return precisionCurve(outcomes.map((outcome) => ({ confidence: outcome.confidence, correct: isRight(outcome) })));
}

/** The first point of each hundredth of coverage, after one that carries the line back to the axis. */
function thinned(curve: readonly CurvePoint[]): CurvePoint[] {
  const step = (point?: CurvePoint): number => Math.floor(STEPS * (point?.coverage ?? 0));
  const points = curve.filter((point, at) => step(point) > step(curve[at - 1]));
  return [{ ...points[0], coverage: 0, recall: 0 }, ...points];
}

function slider({ thresholds, items }: Evaluation, start: number): Markup {
  const sentences = thresholds.map(({ threshold, precision, recall, coverage }) => {
    const opening = `At a confidence of ${threshold.toFixed(2)} or more, the model sorts`;
    if (coverage === 0) return `${opening} nothing.`;
    return (
      `${opening} ${number(coverage * items)} of the items (coverage ${percent(coverage)}) and gets ` +
      `${number((coverage - recall) * items)} of those wrong (precision ${percent(precision)}, recall ${percent(recall)}).`
    );
  });
  return html`<div class="slider" hidden data-sentences="${JSON.stringify(sentences)}"><label><b>Try a threshold</b><input type="range" min="0" max="100" value="${start}"></label><output></output></div>`;
}
