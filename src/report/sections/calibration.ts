import { number, percent } from "../../catalog/figures.ts";
import type { Evaluation } from "../../trust/evaluation.ts";
import { chart } from "../chart.ts";
import { html, type Section, table } from "../markup.ts";

// The share right of fewer items is mostly chance. The table still lists them.
const FEWEST_PLOTTED = 8;

export function calibrationSection({ calibration: { bins, error }, items }: Evaluation): Section {
  const overrated = bins.reduce((sum, bin) => sum + (bin.confidence - bin.accuracy) * bin.items, 0) / items;
  const lean =
    Math.abs(overrated) < 0.02 ? "" : overrated > 0 ? " It tends to be too sure." : " It tends to be too modest.";
  const plotted = bins.filter((bin) => bin.items >= Math.min(FEWEST_PLOTTED, items / 10));
  const figure = chart("Confidence against the share right", { label: "Confidence" }, { label: "Share right" }, [
    { name: "The model", shape: "dots", points: plotted.map(({ confidence, accuracy }) => [confidence, accuracy]) },
    {
      name: "Perfect",
      shape: "guide",
      points: [
        [0, 0],
        [1, 1],
      ],
    },
  ]);
  const rows = bins
    .toReversed()
    .map((bin) => [
      `${percent(bin.from, 0)} to ${percent(bin.to, 0)}`,
      number(bin.items),
      percent(bin.confidence),
      percent(bin.accuracy),
    ]);
  return {
    id: "calibration",
    name: "Confidence",
    heading: "Whether the confidence can be believed",
    body: html`<p>Of the guesses made with 80% confidence, 80% should be right; the dots then lie on the dashed line. On average the model is ${(100 * error).toFixed(1)} points off.${lean}</p>
<div class="columns">${figure}${table("Calibration", ["Confidence", "Items", "Claimed", "Right"], rows)}</div>`,
  };
}
