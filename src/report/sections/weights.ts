import { percent } from "../../catalog/figures.ts";
import { SIGNALS } from "../../catalog/item.ts";
import type { Taxonomy } from "../../catalog/taxonomy.ts";
import type { SignalWeights } from "../../methods/method.ts";
import { ratio } from "../../trust/f-scores.ts";
import { legend } from "../chart.ts";
import type { ReportInput } from "../input.ts";
import { type Cell, categoryName, html, longTable, type Markup, type Section, table } from "../markup.ts";

type Shares = SignalWeights["overall"];

/** Kannan et al., figure 12. */
export function weightsSection({ method, weights, methods = [], taxonomy }: ReportInput): Section | undefined {
  const weighed = [{ method, weights }, ...methods.filter((other) => other.method !== method)].flatMap((one) =>
    one.weights && Object.keys(one.weights.overall).length > 1 ? [{ method: one.method, ...one.weights }] : [],
  );
  if (weighed.length === 0) return undefined;
  const signals = SIGNALS.filter((signal) => weighed.some(({ overall }) => signal in overall));
  const cells = (shares: Shares): Cell[] => [
    stackedBar(signals.map((signal) => shares[signal] ?? 0)),
    ...signals.map((signal) => (signal in shares ? percent(shares[signal] ?? 0, 0) : "–")),
  ];
  const header = ["Shares", ...signals.map((signal) => signal[0].toUpperCase() + signal.slice(1))];
  const byCategory = weighed.flatMap(({ method: name, byCategory: list }) => {
    if (!list) return [];
    const rows = longTable(
      `Weights of ${name}`,
      ["Category", ...header],
      mostPictured(list, taxonomy),
      ([path, shares]) => [categoryName(path), ...cells(shares)],
    );
    return [
      html`<details ${name === method ? "open" : ""}><summary>${name}: by category, where the picture counts most first</summary>${rows}</details>`,
    ];
  });
  return {
    id: "signals",
    name: "Signals",
    heading: "How much each signal counts",
    body: html`<p><b>Words</b> are the letters and words of the text, <b>meaning</b> is what the text says in any wording, and <b>picture</b> is what the item looks like. The weights were learnt from the examples.</p>
${legend(header.slice(1))}${table(
  "Weights",
  ["Method", ...header],
  weighed.map((one) => [one.method, ...cells(one.overall)]),
)}${byCategory}`,
  };
}

function mostPictured(list: readonly Shares[], { categories }: Taxonomy): [string, Shares][] {
  return list
    .map((shares, index): [string, Shares] => [categories[index].path, asShares(shares)])
    .sort(([, a], [, b]) => (b.picture ?? 0) - (a.picture ?? 0));
}

/** A category's weights may have any scale. One that is negative gives its signal no say. */
function asShares(weights: Shares): Shares {
  const positive = Object.entries(weights).map(([signal, weight]) => [signal, Math.max(0, weight)] as const);
  const total = positive.reduce((sum, [, weight]) => sum + weight, 0);
  return Object.fromEntries(positive.map(([signal, weight]) => [signal, ratio(weight, total)]));
}

function stackedBar(shares: readonly number[]): Markup {
  const parts = shares.map((share, index) => {
    const before = shares.slice(0, index).reduce((sum, one) => sum + one, 0);
    return html`<rect class="series-${index}" x="${percent(before)}" width="${percent(share)}" height="100%"/>`;
  });
  return html`<svg class="shares" aria-hidden="true">${parts}</svg>`;
}
