import { type Decisions, decide } from "./decide.ts";
import { decisiveWords, type WordQuestion } from "./explain.ts";
import { type Batch, Scorer } from "./scorer.ts";
import { type Measured, type ShortlistTask, shortlist } from "./shortlist.ts";
import type { Fusion, Learners } from "./state.ts";

/** The arrays of `learners` are shared, so sending them with every task is cheap. A thread loads them once for each id. */
export interface Sent {
  readonly id: string;
  readonly learners: Learners;
}

/** A server goes on with one model while the next is trained. */
const KEPT_MODELS = 2;
/** The last used comes last. */
const loaded: { id: string; scorer: Scorer; inTraining: boolean }[] = [];

/** Training is done with each stage's learners when it sends the next, so those give up their memory first. */
function scorerFor({ id, learners }: Sent, inTraining = false): Scorer {
  const same = loaded.find((one) => one.id === id);
  const taken = same ?? loaded.find((one) => one.inTraining) ?? loaded.at(-KEPT_MODELS);
  if (taken) loaded.splice(loaded.indexOf(taken), 1);
  const scorer = same?.scorer ?? new Scorer(learners, taken?.scorer.kernel.cleared());
  loaded.push({ id, scorer, inTraining });
  return scorer;
}

export function decideBatch(task: Sent & { fusion: Fusion; batch: Batch; explain: boolean }): Decisions {
  return decide(scorerFor(task), task.fusion, task.batch, task.explain);
}

export function explainBatch(task: Sent & { questions: readonly WordQuestion[] }): string[][] {
  return task.questions.map((question) => decisiveWords(scorerFor(task), question));
}

export function measureBatch(task: Sent & ShortlistTask): Measured {
  return shortlist(scorerFor(task, true), task);
}
