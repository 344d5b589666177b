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
const scorers = new Map<string, Scorer>();

function scorerFor({ id, learners }: Sent): Scorer {
  const scorer = scorers.get(id) ?? new Scorer(learners);
  scorers.delete(id);
  scorers.set(id, scorer);
  if (scorers.size > KEPT_MODELS) scorers.delete([...scorers.keys()][0]);
  return scorer;
}

export function decideBatch(task: Sent & { fusion: Fusion; batch: Batch; explain: boolean }): Decisions {
  return decide(scorerFor(task), task.fusion, task.batch, task.explain);
}

export function explainBatch(task: Sent & { questions: readonly WordQuestion[] }): string[][] {
  return task.questions.map((question) => decisiveWords(scorerFor(task), question));
}

export function measureBatch(task: Sent & ShortlistTask): Measured {
  return shortlist(scorerFor(task), task);
}
