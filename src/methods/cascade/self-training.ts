import type { HeldScores } from "../../learn/held-scores.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import { sparseRows } from "../../learn/sparse-rows.ts";
import { VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import type { Measured } from "./shortlist.ts";
import type { Learners, Mixes } from "./state.ts";
import { type Start, taughtMixes, tempered } from "./taught-mixes.ts";
import { exemplarLabels, writeTaughtNeighbours, writeTaughtWords } from "./taught-terms.ts";
import { type Verdicts, verdicts } from "./verdicts.ts";
import type { WordLessons } from "./word-lessons.ts";

export interface Classroom extends Start {
  readonly learners: Learners;
  readonly lessons?: WordLessons;
  /** For each signal, the item that each exemplar after the known ones stands for. */
  readonly exemplarItems: Readonly<Partial<Record<VectorSignal, readonly number[]>>>;
}

export interface Outcome {
  readonly learners: Learners;
  readonly mixes: Mixes;
  readonly rounds: number;
  /** Why it stopped, to follow "it stopped because". */
  readonly reason: string;
}

interface Round {
  readonly labels: SparseMatrix;
  readonly held: HeldScores | undefined;
  readonly mixes: Mixes;
}

const MAX_ROUNDS = 5;
/** In the unit of `WordLessons.cost`, which does not depend on the clock. */
const ROUND_BUDGET = 30e6;
const SETTLED = 0.005;
/** A category has run away when its share of the items has grown by both of these. */
const RUNAWAY_FACTOR = 2;
const RUNAWAY_SHARE = 0.25;
/** Soft labels are a little sharper than the confidences, and leave out the unlikely categories. */
const SHARPNESS = 1.3;
const LEAST_LABEL = 0.04;

/**
 * In each round the items' soft labels teach every signal, and each item is judged again by what the others taught.
 * The labels stay free to change.
 */
export async function selfTrain(room: Classroom): Promise<Outcome> {
  const { items, signals, lessons } = room;
  const most = Math.max(1, Math.min(MAX_ROUNDS, Math.floor(ROUND_BUDGET / (lessons?.cost ?? 1))));
  let now = verdicts(items, room.mixes, signals, SHARPNESS);
  const firstShares = categoryShares(items, now);
  const ranAway = (share: number, category: number): boolean =>
    share > RUNAWAY_FACTOR * firstShares[category] && share > firstShares[category] + RUNAWAY_SHARE;
  let last: Round | undefined;
  for (let round = 1; round <= most; round++) {
    const labels = softLabels(items, now);
    const held = await lessons?.crossTeach(labels);
    teach(room, labels, held);
    const mixes = taughtMixes(room, labels);
    const next = verdicts(items, mixes, signals, SHARPNESS);
    if (categoryShares(items, next).some(ranAway))
      return finish(room, last, round - 1, "one category was about to take over");
    last = { labels, held, mixes };
    const changed = next.best.filter((best, item) => best !== now.best[item]).length;
    if (changed <= SETTLED * items.rows) return finish(room, last, round, "the labels had settled");
    now = next;
  }
  return finish(room, last, most, most < MAX_ROUNDS ? "more would take too long" : `${most} is the limit`);
}

/** Writes what the labels teach into the items' terms, and returns the learners with their exemplars so labelled. */
function teach(
  { items, learners, exemplarItems }: Classroom,
  labels: SparseMatrix,
  held: HeldScores | undefined,
): Learners {
  if (held) writeTaughtWords(items, held);
  const taught = { ...learners };
  for (const signal of VECTOR_SIGNALS) {
    const model = learners[signal];
    if (!model) continue;
    const all = exemplarLabels(model, exemplarItems[signal] ?? [], labels);
    writeTaughtNeighbours(items, signal, all);
    taught[signal] = { ...model, labels: all };
  }
  return taught;
}

async function finish(room: Classroom, last: Round | undefined, rounds: number, reason: string): Promise<Outcome> {
  if (!last) return { learners: room.learners, mixes: room.mixes, rounds, reason };
  const { labels, held, mixes } = last;
  const learners = { ...teach(room, labels, held), words: held && (await room.lessons?.teach(labels, held)) };
  return { learners, mixes: tempered(room, mixes), rounds, reason };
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
