import type { SparseMatrix } from "../../learn/matrix.ts";
import { eachMix, labelShare, termMeans } from "./mixes.ts";
import type { Measured } from "./shortlist.ts";
import { BIT, EXEMPLAR_TERM, type Mixes, type SignalSet, TERM } from "./state.ts";
import { mean, verdicts } from "./verdicts.ts";

/** The items, and what the labels alone made of them. */
export interface Start {
  readonly signals: SignalSet;
  readonly mixes: Mixes;
  readonly items: Measured;
  /** The number of examples of each category. */
  readonly counts: Float32Array;
}

// These cannot be fitted: the examples taught the items, so the items would only hand them their own labels back.
const TAUGHT_TERMS = [
  { signal: BIT.words, term: TERM.taughtWords, weight: 10 },
  { signal: BIT.meaning, term: TERM.meaning + EXEMPLAR_TERM.taught, weight: 6 },
  { signal: BIT.picture, term: TERM.picture + EXEMPLAR_TERM.taught, weight: 6 },
];
/** The taught terms get half their weight when there are this many items for each example. */
const ITEMS_AN_EXAMPLE = 2;
/** The taught words know the examples too, so the untaught give way: wholly when words are all that is read. */
const UNTAUGHT_WORDS = [TERM.words, TERM.wordRoots, TERM.terse];
const GIVEN_WAY = 0.6;
const POPULARITY = 0.8;
const TEMPERING_ITEMS = 600;

/** The untaught mixes with the taught terms added, as the items have them now. */
export function taughtMixes({ signals, mixes, items, counts }: Start, labels: SparseMatrix): Mixes {
  const examples = mean(counts) * counts.length;
  const strength = items.rows / (items.rows + ITEMS_AN_EXAMPLE * examples);
  // With names alone, a popular guess is more often a vague name than a common category.
  const grounded = strength * labelShare(examples);
  const shifts = labelShifts(counts, labels);
  const means = TAUGHT_TERMS.map(({ term }) => termMeans(items, term));
  return eachMix(signals, (set) => {
    const { weights, bias } = structuredClone(mixes[set]);
    for (const term of UNTAUGHT_WORDS) weights[term] *= 1 - grounded * (set === BIT.words ? 1 : GIVEN_WAY);
    for (const category of bias.keys()) bias[category] += grounded * strength * POPULARITY * shifts[category];
    for (const [at, { signal, term, weight }] of TAUGHT_TERMS.entries()) {
      if (!(set & signal)) continue;
      // With no examples these are the only neighbours, and count as much as the encoder is trusted with the names.
      const alone = signal === BIT.meaning ? weights[TERM.name] : weight;
      weights[term] = grounded * weight + (strength - grounded) * alone;
      // Left in, a category's mean score would add its popularity once more in each term and each round.
      for (const category of bias.keys()) bias[category] -= weights[term] * means[at][category];
    }
    return { weights, bias };
  });
}

/** For each category, the logarithm of how much commoner it is among the items than among the examples. */
function labelShifts(counts: Float32Array, labels: SparseMatrix): Float32Array {
  const guessed = new Float32Array(counts.length);
  for (const [at, category] of labels.indexes.entries()) guessed[category] += labels.values[at];
  const [among, before] = [guessed, counts].map((sizes) => {
    const typical = Math.max(mean(sizes), 1);
    return sizes.map((size) => Math.log1p(size / typical));
  });
  const shifts = among.map((size, category) => size - before[category]);
  const middle = mean(shifts);
  return shifts.map((shift) => shift - middle);
}

/**
 * Items that taught each other agree more than they are right, and the examples cannot show by how much. So each
 * taught mix is made just as sure, on average, as the untaught one that the trials tested.
 */
export function tempered({ signals, mixes: untaught, items }: Start, taught: Mixes): Mixes {
  const sample = { ...items, rows: Math.min(items.rows, TEMPERING_ITEMS) };
  return eachMix(signals, (set) => {
    const wanted = mean(verdicts(sample, untaught, set).confidences);
    let [low, high] = [0.1, 1.5];
    while (high - low > 0.01) {
      const middle = (low + high) / 2;
      if (mean(verdicts(sample, taught, set, middle).confidences) < wanted) low = middle;
      else high = middle;
    }
    const { weights, bias } = taught[set];
    return { weights: weights.map((weight) => weight * low), bias: bias.map((value) => value * low) };
  });
}
