import { shared } from "../../io/shared.ts";
import { type HeldScores, KEPT } from "../../learn/margin-folds.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import { P } from "../../learn/p.ts";
import { forEntries, sparseRows } from "../../learn/sparse-rows.ts";
import { VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import { NEIGHBOURS } from "./exemplar-terms.ts";
import { eachMix, termMeans } from "./mixes.ts";
import type { Measured } from "./shortlist.ts";
import {
  BIT,
  EXEMPLAR_TERM,
  type Exemplars,
  type Fusion,
  type Learners,
  type SignalSet,
  TERM,
  TERMS,
} from "./state.ts";
import { mean, type Verdicts, verdicts } from "./verdicts.ts";
import type { WordLessons } from "./word-lessons.ts";

export interface Classroom {
  readonly signals: SignalSet;
  readonly learners: Learners;
  readonly mixes: Fusion["mixes"];
  /** The unlabelled items. Their taught terms are rewritten in each round. */
  readonly items: Measured;
  readonly lessons?: WordLessons;
  /** For each signal, the item that each exemplar after the known ones stands for. */
  readonly exemplarItems: Readonly<Partial<Record<VectorSignal, readonly number[]>>>;
  /** How far the items' lessons count beside the labels', from 0 to 1. */
  readonly strength: number;
  readonly labelled: boolean;
  /** The number of examples of each category. */
  readonly counts: Float32Array;
}

export interface Taught {
  readonly learners: Learners;
  readonly mixes: Fusion["mixes"];
  readonly rounds: number;
  /** Why it stopped, to follow "it stopped because". */
  readonly reason: string;
}

const MAX_ROUNDS = P("ROUNDS", 5);
/** In the unit of `WordLessons.cost`. */
const ROUND_BUDGET = P("ROUNDB", 30e6);
const SETTLED = 0.005;
/** A category has run away when its share of the items has grown by both of these. */
const RUNAWAY_FACTOR = 2;
const RUNAWAY_SHARE = 0.25;
const LEAST_LABEL = P("LEASTL", 0.04);
const SHARPNESS = P("SHARP", 1.3);
const TAUGHT_WORDS = P("TWW", 10);
const TAUGHT_NEIGHBOURS = P("TL", 6);
/** How much of its weight the untaught words learner loses to the taught one, which knows the examples too. */
const YIELDED = P("YIELD", 0);
const POPULARITY = P("PW", 0.8);

/**
 * In each round the items' soft labels teach every signal, and each item is judged again by what the others taught.
 * The labels stay free to change.
 */
export async function selfTrain(room: Classroom): Promise<Taught> {
  const { items, signals, lessons } = room;
  const rounds = Math.max(1, Math.min(MAX_ROUNDS, Math.floor(ROUND_BUDGET / (lessons?.cost ?? 1))));
  const firstShares = categoryShares(items, verdicts(items, room.mixes, signals));
  let last: Round | undefined;
  let reason = rounds < MAX_ROUNDS ? "more rounds would take too long" : "it had done its last round";
  let done = 0;
  for (; done < rounds; done++) {
    const now = verdicts(items, last?.mixes ?? room.mixes, signals, SHARPNESS);
    const round = await teachRound(room, softLabels(items, now));
    const next = verdicts(items, round.mixes, signals);
    const shares = categoryShares(items, next);
    if (
      shares.some((share, at) => share > RUNAWAY_FACTOR * firstShares[at] && share > firstShares[at] + RUNAWAY_SHARE)
    ) {
      reason = "one category was about to take over";
      if (last) writeTaughtTerms(room, last.labels, last.held);
      break;
    }
    last = round;
    if (next.best.filter((best, item) => best !== now.best[item]).length <= SETTLED * items.rows) {
      reason = "the labels had settled";
      done++;
      break;
    }
  }
  if (!last) return { learners: room.learners, mixes: room.mixes, rounds: 0, reason };
  const { labels, held, mixes } = last;
  const learners = { ...room.learners, words: held && (await lessons?.teach(labels, held)) };
  for (const signal of VECTOR_SIGNALS) {
    const model = learners[signal];
    if (model) learners[signal] = { ...model, labels: exemplarLabels(model, room.exemplarItems[signal] ?? [], labels) };
  }
  return { learners, mixes: eachMix(signals, (set) => tempered(room, mixes, set)), rounds: done, reason };
}

interface Round {
  readonly labels: SparseMatrix;
  readonly held: HeldScores | undefined;
  readonly mixes: Fusion["mixes"];
}

function softLabels({ rows, width, others, categories }: Measured, { best, shares }: Verdicts): SparseMatrix {
  return sparseRows(rows, width + others, (item, add) => {
    for (let line = 0, at = item * width; line < width; line++, at++) {
      if (shares[at] >= LEAST_LABEL || line === best[item]) add(categories[at], shares[at]);
    }
  });
}

function categoryShares({ rows, width, others, categories }: Measured, { best }: Verdicts): Float32Array {
  const shares = new Float32Array(width + others);
  for (const [item, line] of best.entries()) if (line >= 0) shares[categories[item * width + line]] += 1 / rows;
  return shares;
}

function exemplarLabels(
  { categories, tightness }: Exemplars,
  items: readonly number[],
  labels: SparseMatrix,
): SparseMatrix {
  const all = sparseRows(categories.length + items.length, tightness.length, (at, add) =>
    at < categories.length ? add(categories[at], 1) : forEntries(labels, items[at - categories.length], add),
  );
  return { ...all, starts: shared(all.starts), indexes: shared(all.indexes), values: shared(all.values) };
}

/** Each taught term, with the untaught one that it takes weight from, so that learning nothing changes nothing. */
const TAUGHT_TERMS = [
  { signal: BIT.words, taught: TERM.taughtWords, untaught: TERM.words, weight: TAUGHT_WORDS },
  ...VECTOR_SIGNALS.map((signal) => ({
    signal: BIT[signal],
    taught: TERM[signal] + EXEMPLAR_TERM.taught,
    untaught: TERM[signal] + EXEMPLAR_TERM.local,
    weight: signal === "picture" ? P("TP", TAUGHT_NEIGHBOURS) : TAUGHT_NEIGHBOURS,
  })),
];

async function teachRound(room: Classroom, labels: SparseMatrix): Promise<Round> {
  const { items, strength } = room;
  const held = await room.lessons?.crossTeach(labels);
  writeTaughtTerms(room, labels, held);
  const yielded = room.labelled ? YIELDED : 0;
  const drifts = TAUGHT_TERMS.map(({ taught, untaught }) => {
    const before = termMeans(items, untaught);
    return termMeans(items, taught).map((after, category) => after - yielded * before[category]);
  });
  const shifts = labelShifts(room, labels);
  const mixes = eachMix(room.signals, (set) => {
    const { weights, bias } = structuredClone(room.mixes[set]);
    for (const category of bias.keys()) bias[category] += strength ** 2 * POPULARITY * shifts[category];
    for (const [at, { signal, taught, untaught, weight }] of TAUGHT_TERMS.entries()) {
      if (!(set & signal)) continue;
      weights[taught] = strength * weight;
      if (room.labelled && signal === BIT.words)
        for (const term of [TERM.words, TERM.wordRoots, TERM.terse])
          weights[term] *= 1 - strength * (set === BIT.words ? P("KEEPW", 1) : P("KEEP", 0.6));
      // Left in, a category's mean gain would add its popularity once more in each term and each round.
      for (const category of bias.keys()) bias[category] -= weights[taught] * drifts[at][category];
    }
    return { weights, bias };
  });
  return { labels, held, mixes };
}

/** For each category, the logarithm of how much commoner it is among the items than among the examples. */
function labelShifts({ counts }: Classroom, labels: SparseMatrix): Float32Array {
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

function writeTaughtTerms(
  { items, learners, exemplarItems }: Classroom,
  labels: SparseMatrix,
  held?: HeldScores,
): void {
  const { rows, width, categories, values } = items;
  const scores = new Float32Array(labels.columns);
  const write = (item: number, term: number, rest: number, entries: readonly (readonly [number, number])[]): void => {
    for (const [category, score] of entries) scores[category] += score;
    for (let line = 0; line <= width; line++) {
      values[(item * (width + 1) + line) * TERMS + term] =
        rest + (line < width ? scores[categories[item * width + line]] : 0);
    }
    for (const [category] of entries) scores[category] = 0;
  };
  for (let item = 0; held && item < rows; item++) {
    const rest = held.scores[item * (KEPT + 1) + KEPT];
    const entries = Array.from(
      held.categories.subarray(item * KEPT, (item + 1) * KEPT).filter((category) => category >= 0),
      (category, rank) => [category, held.scores[item * (KEPT + 1) + rank] - rest] as const,
    );
    write(item, TERM.taughtWords, rest, entries);
  }
  for (const signal of VECTOR_SIGNALS) {
    const model = learners[signal];
    if (!model) continue;
    const known = exemplarLabels(model, exemplarItems[signal] ?? [], labels);
    const { positions, weights } = items[signal];
    for (let item = 0; item < rows; item++) {
      const entries: [number, number][] = [];
      for (let at = item * NEIGHBOURS; at < (item + 1) * NEIGHBOURS && weights[at] !== 0; at++) {
        forEntries(known, positions[at], (category, share) => entries.push([category, weights[at] * share]));
      }
      write(item, TERM[signal] + EXEMPLAR_TERM.taught, 0, entries);
    }
  }
}

/**
 * Items that taught each other agree more than they are right, and the examples cannot show by how much, having
 * taught those items. So a taught mix is made just as sure, on average, as the untaught one that the trials tested.
 */
function tempered(
  { items, mixes: untaught }: Classroom,
  mixes: Fusion["mixes"],
  set: SignalSet,
): Fusion["mixes"][number] {
  const sample = { ...items, rows: Math.min(items.rows, 600) };
  const wanted = mean(verdicts(sample, untaught, set).confidences);
  let [low, high] = [0.1, 1.5];
  for (let step = 0; step < 8; step++) {
    const middle = (low + high) / 2;
    if (mean(verdicts(sample, mixes, set, middle).confidences) < wanted) low = middle;
    else high = middle;
  }
  const { weights, bias } = mixes[set];
  return { weights: weights.map((weight) => weight * low), bias: bias.map((value) => value * low) };
}
