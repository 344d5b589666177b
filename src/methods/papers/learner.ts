import type { Runtime } from "../../io/runtime.ts";
import type { Problem } from "../../learn/logistic.thread.ts";
import { fitLogistic } from "../../learn/logistic.ts";
import type { Logistic, LogisticKernel } from "../../learn/logistic-kernel.ts";
import { sparseRows } from "../../learn/sparse-rows.ts";
import type { Classifier } from "./classifier.ts";
import type { View, ViewName, Views } from "./views.ts";

export const UNLABELLED = -1;

/** What a learner is given: labelled and unlabelled items, a row for each. */
export interface Lesson {
  readonly views: Views;
  readonly classes: number;
  /** A class or `UNLABELLED`. */
  readonly labels: Int32Array;
  /** Algorithm 1, line 3: whether a row falls in S, or else in B. */
  readonly inS: readonly boolean[];
  /** The user's choice of η, where there is one. */
  readonly pairs?: number | "auto";
  readonly runtime: Runtime;
  /** Where classifiers are tried out on the rows. */
  readonly kernel: LogisticKernel;
  readonly onRound?: (done: number, total: number) => void;
}

export interface Learner {
  readonly reads: readonly ViewName[];
  readonly usesUnlabelled?: boolean;
  /** `previous` was learnt from nearly the same labels, and saves most of the work. It is used up. */
  learn(lesson: Lesson, previous?: Classifier): Promise<Classifier>;
}

// Equation 2 has no penalty, and so no solution when the examples can be separated, as short texts always can.
const PENALTY = 0.02;
const RATE = 12;
// A small set needs more passes to take enough steps.
const STEPS = 30_000;
const FEWEST_EPOCHS = 6;
const MOST_EPOCHS = 60;
const WARM_SHARE = 1 / 3;

/** The regression of these labels on the rows that are present. `warm` was fitted to nearly the same ones. */
export function problemOf({ present }: View, labels: Int32Array, classes: number, warm?: Logistic): Problem {
  const targets = sparseRows(labels.length, classes, (row, add) => {
    if (present[row] && labels[row] !== UNLABELLED) add(labels[row], 1);
  });
  const epochs = Math.min(MOST_EPOCHS, Math.max(FEWEST_EPOCHS, STEPS / targets.values.length));
  return { targets, penalty: PENALTY, rate: RATE, epochs: Math.ceil(warm ? epochs * WARM_SHARE : epochs), start: warm };
}

/** TRAINCLASSIFIER: multiclass logistic regression. */
export async function trainClassifiers(
  view: View,
  problems: readonly Problem[],
  runtime: Runtime,
): Promise<Logistic[]> {
  runtime.signal?.throwIfAborted();
  return fitLogistic(runtime.pool, { sparse: view.sparse, dense: view.dense }, problems);
}

export async function trainClassifier(view: View, lesson: Lesson, warm?: Logistic): Promise<Logistic> {
  const [model] = await trainClassifiers(view, [problemOf(view, lesson.labels, lesson.classes, warm)], lesson.runtime);
  return model;
}

/** The lesson with the labels of these rows alone. */
export function restricted(lesson: Lesson, keep: (row: number) => boolean): Lesson {
  return { ...lesson, labels: lesson.labels.map((label, row) => (keep(row) ? label : UNLABELLED)) };
}
