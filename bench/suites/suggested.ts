import { openSet } from "../sets.ts";
import { sortedByDefault } from "../sorting.ts";
import type { Bench, Measure, Row } from "../suite.ts";
import { FEW_LABELS, MANY_LABELS, SHARE_SUGGESTED } from "../targets.ts";

const PRECISION = 0.95;

interface Suggestions {
  /** Percentages. There is no precision when nothing is suggested. */
  readonly precision?: number;
  readonly share: number;
  /** The most that any threshold could have suggested at the precision. */
  readonly bestShare: number;
}

/** The sorted files are the accuracy suite's. Self-training saw every item in them. */
export default function suggested(bench: Bench): Measure[] {
  const many = Object.keys(MANY_LABELS).map((set) => ({
    id: "suggested",
    set,
    run: async (): Promise<Row[]> => {
      const table = "Suggested, with many labels";
      const found = await suggestions(bench, set, "train");
      const least = SHARE_SUGGESTED[set] ?? found.bestShare / 2;
      const share = { ours: found.share.toFixed(1), target: least.toFixed(1), met: found.share >= least };
      return [precisionRow(table, set, found, 94), { table, work: `${set}: share`, ...share }];
    },
  }));
  const few = Object.keys(FEW_LABELS).map((set) => ({
    id: "suggested-few",
    set,
    run: async () =>
      precisionRow("Suggested, with five labels a category", set, await suggestions(bench, set, "few"), 93),
  }));
  return [...many, ...few];
}

function precisionRow(table: string, set: string, { precision, share }: Suggestions, least: number): Row {
  const ours =
    precision === undefined ? "nothing suggested" : `${precision.toFixed(1)}, on ${share.toFixed(1)}% of rows`;
  return { table, work: `${set}: precision`, ours, target: String(least), met: (precision ?? least) >= least };
}

async function suggestions(bench: Bench, name: string, examples: "train" | "few"): Promise<Suggestions> {
  const { truth } = await openSet(bench, name);
  const { rows } = await sortedByDefault(bench, name, examples);
  const marked = rows.map((row, at) => ({
    suggested: row.status === "suggested",
    confidence: Number(row.confidence),
    right: row.predicted_category === truth[at],
  }));
  const chosen = marked.filter((row) => row.suggested);
  let right = 0;
  let best = 0;
  for (const [at, row] of marked.sort((a, b) => b.confidence - a.confidence).entries()) {
    if (row.right) right++;
    if (right >= PRECISION * (at + 1) && marked[at + 1]?.confidence !== row.confidence) best = at + 1;
  }
  return {
    precision: chosen.length > 0 ? (100 * chosen.filter((row) => row.right).length) / chosen.length : undefined,
    share: (100 * chosen.length) / rows.length,
    bestShare: (100 * best) / rows.length,
  };
}
