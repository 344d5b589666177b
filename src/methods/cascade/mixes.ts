import { fitWeights } from "../../learn/softmax-weights.ts";
import type { Measured } from "./shortlist.ts";
import { BIT, EXEMPLAR_TERM, type Mix, type Mixes, needsOf, type SignalSet, subsets, TERM, TERMS } from "./state.ts";

type Weights = Readonly<Record<number, number>>;

/** Typical fitted weights. With few examples, a fit stays near them. Only the terms listed here are fitted. */
const TYPICAL: Weights = {
  [TERM.words]: 7,
  [TERM.wordRoots]: 0,
  [TERM.wordFamilies]: 0,
  [TERM.name]: 3,
  [TERM.meaning + EXEMPLAR_TERM.local]: 0,
  [TERM.meaning + EXEMPLAR_TERM.nearest]: 4,
  [TERM.meaning + EXEMPLAR_TERM.centre]: 4,
  [TERM.picture + EXEMPLAR_TERM.local]: 1,
  [TERM.picture + EXEMPLAR_TERM.nearest]: 6,
  [TERM.picture + EXEMPLAR_TERM.centre]: 2,
  [TERM.terse]: 0,
  [TERM.terse + 1]: 0,
  [TERM.terse + 2]: 0,
};
const FIRMNESS = 0.4;

/** With this many examples, the fitted weights count as much as those for names alone. */
const HANDFUL = 15;

// With names alone.
const WORDS_WEIGHT = 5;
const NAME_WEIGHT = 12;
/** The weight that a good encoder's name term gets when fitted to clear matches of words. */
const GOOD_ENCODER = 18;
const CLEAR_SCORE = 0.2;
const CLEAR_LEAD = 0.1;
/** A name made of common words matches every item a little. This share of its mean score is taken off. */
const COMMON_WORDS = 0.7;

function termsOf(weights: Weights, set: SignalSet): number[] {
  return Object.keys(weights)
    .map(Number)
    .filter((term) => (needsOf(term) & set) === needsOf(term));
}

export function fittedTerms(set: SignalSet): number[] {
  return termsOf(TYPICAL, set);
}

export function eachMix(signals: SignalSet, make: (set: SignalSet) => Mix): Mixes {
  return Object.fromEntries(subsets(signals).map((set) => [set, make(set)]));
}

function mixOf(weights: Weights, set: SignalSet, bias: Float32Array): Mix {
  const terms = termsOf(weights, set);
  return {
    weights: Float32Array.from({ length: TERMS }, (_, term) => (terms.includes(term) ? weights[term] : 0)),
    bias,
  };
}

export function typicalMixes(signals: SignalSet, categories: number): Mixes {
  return eachMix(signals, (set) => mixOf(TYPICAL, set, new Float32Array(categories)));
}

/** Fits each set of signals by log loss to the held-out examples that have all of them. */
export function fitMixes(signals: SignalSet, examples: Measured): Mixes {
  const prior = mixOf(TYPICAL, signals, new Float32Array()).weights;
  const truths = new Int32Array(examples.rows);
  const bias = new Float32Array(examples.width + examples.others);
  return eachMix(signals, (set) => {
    const rows = [...truths.keys()].filter((row) => (examples.signals[row] & set) === set);
    const free = fittedTerms(set);
    const { weights } = fitWeights({ lists: examples, rows, truths, free, prior, firmness: FIRMNESS });
    return { weights: Float32Array.from(weights), bias };
  });
}

/**
 * With no labels. An encoder that is weak on these items is found out by how badly it foretells those whose words
 * clearly match one name, and then counts for less.
 */
export function nameMixes(signals: SignalSet, categories: number, items?: Measured): Mixes {
  const trust =
    items && signals & BIT.words && signals & BIT.meaning ? Math.min(1, nameWeight(items) / GOOD_ENCODER) : 1;
  const weights = { [TERM.words]: WORDS_WEIGHT / trust ** 2, [TERM.name]: NAME_WEIGHT * trust ** 1.5 };
  const bias = new Float32Array(categories);
  if (items) {
    const means = termMeans(items, TERM.words);
    for (const category of bias.keys()) bias[category] = -COMMON_WORDS * weights[TERM.words] * means[category];
  }
  return eachMix(signals, (set) => mixOf(weights, set, set & BIT.words ? bias : new Float32Array(categories)));
}

function nameWeight(items: Measured): number {
  const { width, values } = items;
  const truths = new Int32Array(items.rows);
  const rows = [...truths.keys()].filter((row) => {
    const scores = Array.from({ length: width }, (_, line) => values[(row * (width + 1) + line) * TERMS + TERM.words]);
    const [first, second] = scores.toSorted((a, b) => b - a);
    truths[row] = scores.indexOf(first);
    return items.signals[row] & BIT.meaning && first > CLEAR_SCORE && first - second > CLEAR_LEAD;
  });
  const prior = new Float32Array(TERMS).fill(GOOD_ENCODER);
  const { weights } = fitWeights({ lists: items, rows, truths, free: [TERM.name], prior, firmness: FIRMNESS });
  return Math.max(weights[TERM.name], GOOD_ENCODER / 3);
}

/** Each category's mean value of a term over the items. Too few items to show a habit count as zeros. */
export function termMeans({ rows, width, others, categories, values }: Measured, term: number): Float32Array {
  const means = new Float32Array(width + others);
  const count = Math.max(rows, 100);
  for (let row = 0; row < rows; row++) {
    for (let line = 0; line < width; line++) {
      means[categories[row * width + line]] += values[(row * (width + 1) + line) * TERMS + term] / count;
    }
  }
  return means;
}

/** From 0 to 1: how far that many examples are trusted over the names. */
export function labelShare(examples: number): number {
  return examples ** 2 / (examples ** 2 + HANDFUL ** 2);
}

/** A handful of examples says less than the names do, and would draw every item into their few categories. */
export function blend(byNames: Mixes, fitted: Mixes | undefined, examples: number): Mixes {
  const share = labelShare(examples);
  const between = (from: Float32Array, to: Float32Array): Float32Array =>
    from.map((value, at) => value + share * (to[at] - value));
  return Object.fromEntries(
    Object.entries(byNames).map(([set, mix]) => {
      const { weights, bias } = fitted?.[Number(set)] ?? mix;
      return [set, { weights: between(mix.weights, weights), bias: between(mix.bias, bias) }];
    }),
  );
}
