// What the learnt weights say about words and signals.
import { type Logistic, termWeightAt } from "../../learn/logistic-kernel.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import type { SignalWeights } from "../method.ts";
import type { PaperState } from "./paper-method.ts";
import { rank } from "./ranking.ts";
import { pairColumn } from "./stacking.ts";

const EXPLAINING_TERMS = 3;

function weight(model: Logistic, term: number, label: number): number {
  return model.weights[termWeightAt(model, term, label)];
}

/** The part whose sparse columns are the terms. There is none on encoders' features. */
function termModel({ classifier: { text, joint } }: PaperState): Logistic | undefined {
  const model = text ?? joint;
  return model?.terms ? model : undefined;
}

/** False for a term that only items with no label held. */
export function learntTerms(state: PaperState): boolean[] {
  const model = termModel(state);
  return state.reading.terms.map((_, term) => !model || weight(model, term, 0) !== 0 || weight(model, term, 1) !== 0);
}

/** The terms of a row that count most for its first class against its second. */
export function decidingTerms(state: PaperState, rows: SparseMatrix, row: number, labels: readonly number[]): string[] {
  const model = termModel(state);
  if (!model) return [];
  const terms = [...rows.indexes.subarray(rows.starts[row], rows.starts[row + 1])];
  const margins = terms.map((term) => weight(model, term, labels[0]) - weight(model, term, labels[1] ?? labels[0]));
  return rank(margins, EXPLAINING_TERMS)
    .labels.filter((at) => margins[at] > 0)
    .map((at) => state.reading.terms[terms[at]]);
}

export function strongestTerms(state: PaperState, count: number): string[][] {
  const model = termModel(state);
  const { terms } = state.reading;
  return byCategory(state, [], (label) => {
    const weights = model ? terms.map((_, term) => weight(model, term, label)) : [];
    return rank(weights, count).labels.flatMap((term) => (weights[term] > 0 ? [terms[term]] : []));
  });
}

/** Figure 12: how much the stacker counts each signal's vote for a category towards that category. */
export function signalWeights(state: PaperState): SignalWeights {
  const { stacker, pairs, joint } = state.classifier;
  const [first] = state.reading.signals;
  // Weights on single words and on single picture features have no common scale, so Concat gives no shares.
  if (!stacker) return { overall: joint ? {} : { [first]: 1 } };

  const pictureWeight = (label: number): number => {
    if (!pairs) return weight(stacker, stacker.classes + label, label);
    const votes = pairs.flatMap(({ pair }, at) =>
      pair.includes(label) ? [weight(stacker, pairColumn(stacker.classes, at, pair.indexOf(label)), label)] : [],
    );
    return votes.reduce((sum, vote) => sum + vote, 0);
  };
  const weights = byCategory(state, [0, 0], (label) =>
    [weight(stacker, label, label), pictureWeight(label)].map((value) => Math.max(0, value)),
  );
  const shares = ([text, picture]: readonly number[]): SignalWeights["overall"] =>
    text + picture > 0 ? { [first]: text / (text + picture), picture: picture / (text + picture) } : {};
  return {
    overall: shares(weights.reduce((sum, one) => [sum[0] + one[0], sum[1] + one[1]])),
    byCategory: weights.map(shares),
  };
}

function byCategory<T>({ reading, categoryCount }: PaperState, missing: T, ofClass: (label: number) => T): T[] {
  const values = new Array<T>(categoryCount).fill(missing);
  for (const [label, category] of reading.categories.entries()) values[category] = ofClass(label);
  return values;
}
