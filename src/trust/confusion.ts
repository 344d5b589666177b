import type { Category } from "../catalog/taxonomy.ts";
import { isRight, keyOf, type Outcome } from "./outcome.ts";

export interface ConfusionCell {
  readonly truth: Category;
  readonly predicted: Category;
  /** The positions of its outcomes. */
  readonly members: number[];
}

/** The cells of the confusion matrix that are not empty, the fullest first. A right guess lies on the diagonal. */
export function confusionCells(outcomes: readonly Outcome[]): ConfusionCell[] {
  const rows = new Map<string, Map<string, ConfusionCell>>();
  outcomes.forEach((outcome, position) => {
    const [predicted] = outcome.predicted;
    if (!predicted) return;
    const truth = isRight(outcome) ? predicted : outcome.truth[0];
    const row = rows.get(keyOf(truth)) ?? new Map<string, ConfusionCell>();
    const cell = row.get(keyOf(predicted)) ?? { truth, predicted, members: [] };
    cell.members.push(position);
    rows.set(keyOf(truth), row.set(keyOf(predicted), cell));
  });
  return [...rows.values()].flatMap((row) => [...row.values()]).sort((a, b) => b.members.length - a.members.length);
}

export function isMistake({ truth, predicted }: ConfusionCell): boolean {
  return keyOf(truth) !== keyOf(predicted);
}
