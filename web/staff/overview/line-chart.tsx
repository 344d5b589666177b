import type { ReactNode } from "react";
import { percent } from "../parts/format.ts";
import "./line-chart.css";

export interface Point {
  /** 0 to 1, from left to right. */
  x: number;
  /** A share. */
  y: number;
  /** Shown on pointing. A point without it has no dot. */
  title?: string;
}

interface LineChartProps {
  /** What the chart says, for those who cannot see it. */
  summary: string;
  points: readonly Point[];
  /** Spread evenly under the chart. */
  ticks: readonly string[];
}

const STEPS = [0.05, 0.1, 0.25];

/** Drawn in percentages of its box, so that it fits any width with no measuring and its text keeps its size. */
export function LineChart({ summary, points, ticks }: LineChartProps): ReactNode {
  const lowest = Math.min(0.9, ...points.map(({ y }) => y));
  const step = STEPS.find((size) => 1 - lowest <= size * 5) ?? 0.25;
  const lines = Math.ceil((1 - lowest) / step);
  const left = (x: number): string => `${x * 100}%`;
  const top = (y: number): string => `${((1 - y) / (lines * step)) * 100}%`;
  return (
    <div className="line-chart">
      <svg role="img" aria-label={summary}>
        {Array.from({ length: lines + 1 }, (_, line) => 1 - line * step).map((y) => (
          <g key={y}>
            <line className="rule" x1="0" x2="100%" y1={top(y)} y2={top(y)} />
            <text x="-10" y={top(y)}>
              {percent(y)}
            </text>
          </g>
        ))}
        {points.map(({ x, y, title }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a point is known by its place in the line
          <g key={at}>
            {at > 0 && <line x1={left(points[at - 1].x)} y1={top(points[at - 1].y)} x2={left(x)} y2={top(y)} />}
            {title && (
              <circle cx={left(x)} cy={top(y)} r="3.5">
                <title>{title}</title>
              </circle>
            )}
          </g>
        ))}
      </svg>
      <div className="row spread soft" aria-hidden="true">
        {[...new Set(ticks)].map((tick) => (
          <span key={tick}>{tick}</span>
        ))}
      </div>
    </div>
  );
}
