import type { Method, Trial } from "../method.ts";
import { type Classifier, only, rankRows } from "./classifier.ts";
import { openGuesser } from "./guesser.ts";
import { heldOutFolds } from "./held-out.ts";
import { type Learner, type Lesson, restricted } from "./learner.ts";
import { prepareLesson, type Reading } from "./lesson.ts";
import type { Views } from "./views.ts";
import { signalWeights, strongestTerms } from "./weights.ts";

export interface PaperState {
  readonly reading: Reading;
  readonly classifier: Classifier;
  /** The size of the taxonomy. */
  readonly categoryCount: number;
}

/** Gives a learner what every method has: features, trials, a stored form and guesses. */
export function asMethod(learner: Learner): Method<PaperState> {
  return {
    async train(set, settings, context) {
      const { lesson, reading, keys } = await prepareLesson(learner, set, settings, context);
      const onRound = (done: number, total: number): void =>
        context.runtime.progress({ step: "Self-training", done, total });
      const [
        classifier,
        {
          trials: [trials, byText, byPicture],
          scores,
        },
      ] = await Promise.all([learner.learn({ ...lesson, onRound }), heldOutTrials(learner, lesson, keys)]);
      const { signals } = reading;
      return {
        state: { reading, classifier, categoryCount: set.taxonomy.categories.length },
        signals,
        trials,
        rankings: scores,
        limitedTrials: signals.length > 1 ? { [signals[0]]: byText, picture: byPicture } : undefined,
        notes: notesOn(learner, lesson, classifier),
      };
    },
    open: (state, _taxonomy, settings, { features }) => openGuesser(state, settings, features),
    describe: signalWeights,
    strongestWords: strongestTerms,
  };
}

/**
 * The trials with both signals, with the text alone and with the picture alone. A hidden example stays in the lesson
 * without its label, so self-training makes its trial as overconfident as it makes the items that it learnt from.
 */
async function heldOutTrials(
  learner: Learner,
  lesson: Lesson,
  keys: readonly string[],
): Promise<{ trials: Trial[][]; scores: (readonly number[])[] }> {
  const { views, labels } = lesson;
  const trials: Trial[][] = [[], [], []];
  const scores: (readonly number[])[] = [];
  const readings: Views[] =
    views.text && views.picture ? [views, only("text", views), only("picture", views)] : [views];
  for (const { hides, tested } of heldOutFolds(keys)) {
    const classifier = await learner.learn(restricted(lesson, (row) => !hides(row)));
    for (const [at, reading] of readings.entries()) {
      const rankings = rankRows(classifier, { ...lesson, views: reading }, hides);
      for (const row of tested) {
        if (at === 0) scores.push(rankings[row].scores);
        const [guess] = rankings[row].labels;
        if (guess !== undefined)
          trials[at].push({ confidence: rankings[row].scores[0], correct: guess === labels[row] });
      }
    }
  }
  return { trials, scores };
}

function notesOn(learner: Learner, { views }: Lesson, { pairs, eta, taught }: Classifier): string[] {
  const notes = learner.reads
    .filter((name) => !views[name])
    .map((name) => `No example's ${name} was read, so this method had nothing to combine.`);
  if (pairs) notes.push(`Confused pairs with a picture classifier: ${pairs.length} (η = ${eta}).`);
  if (taught) {
    const reason = taught.settled ? "no label changed any more" : "that is its limit";
    notes.push(`Self-training labelled ${taught.labelled} items and stopped after round ${taught.rounds}: ${reason}.`);
  }
  return notes;
}
