import { percent } from "../catalog/figures.ts";
import { html, type Markup } from "./markup.ts";

export type Point = readonly [x: number, y: number];

export interface Axis {
  readonly label: string;
  readonly from?: number;
  readonly to?: number;
  /** Defaults to a percentage. */
  readonly format?: (value: number) => string;
}

export interface Series {
  readonly name: string;
  readonly points: readonly Point[];
  readonly shape?: "line" | "guide" | "dots" | "spikes";
}

const [WIDTH, HEIGHT] = [440, 290];
const PLOT = { left: 54, right: WIDTH - 20, top: 12, bottom: HEIGHT - 46 };
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];

export function legend(names: readonly string[]): Markup {
  const key = (name: string, index: number): Markup =>
    html`<li><svg aria-hidden="true"><rect class="series-${index}" width="100%" height="100%"/></svg>${name}</li>`;
  return html`<ul class="legend">${names.map(key)}</ul>`;
}

/** Guides come last, as they have no colour and no place in the legend. */
export function chart(title: string, x: Axis, y: Axis, series: readonly Series[]): Markup {
  const across = scale(x, PLOT.left, PLOT.right);
  const up = scale(y, PLOT.bottom, PLOT.top);
  const draw = ({ points, shape = "line" }: Series, index: number): Markup => {
    const places = points.map(([a, b]) => [across(a), up(b)]);
    const path = places.map(([a, b], at) =>
      shape === "spikes" ? `M${a} ${PLOT.bottom}V${b}` : `${at ? "L" : "M"}${a} ${b}`,
    );
    const dots =
      shape === "dots" ? places.map(([a, b]) => html`<circle class="series-${index}" cx="${a}" cy="${b}" r="4"/>`) : "";
    return html`<path class="${shape} series-${index}" d="${path.join("")}"/>${dots}`;
  };
  const columns = ticks(x).map(
    ([value, text]) => html`<text x="${across(value)}" y="${PLOT.bottom + 18}">${text}</text>`,
  );
  const rows = ticks(y).map(
    ([value, text]) =>
      html`<path class="grid" d="M${PLOT.left} ${up(value)}H${PLOT.right}"/><text class="end" x="${PLOT.left - 6}" y="${up(value) + 4}">${text}</text>`,
  );
  const named = series.filter(({ shape }) => shape !== "guide").map(({ name }) => name);
  return html`<figure><figcaption>${title}</figcaption>
<svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${title}: ${y.label} against ${x.label}">${rows}${columns}
<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 6}">${x.label}</text>
<text transform="translate(12 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)">${y.label}</text>
${series.map(draw).reverse()}</svg>${named.length > 1 ? legend(named) : ""}</figure>`;
}

function scale({ from = 0, to = 1 }: Axis, start: number, end: number): (value: number) => number {
  return (value) => Number((start + (end - start) * Math.min(1, Math.max(0, (value - from) / (to - from)))).toFixed(1));
}

function ticks({ from = 0, to = 1, format = (share: number): string => percent(share, 0) }: Axis): [number, string][] {
  return TICKS.map((step) => from + step * (to - from)).map((value) => [value, format(value)]);
}
