import { separate } from "./base-learners.ts";
import { type Classifier, rankRows } from "./classifier.ts";
import { type Learner, type Lesson, UNLABELLED } from "./learner.ts";
import type { Ranking } from "./ranking.ts";

export interface Schedule {
  readonly rounds: number;
  readonly minConfidence: number;
}

/** Ranks the classes of the unlabelled rows, given what has been learnt so far. */
type Teacher = (classifier: Classifier, lesson: Lesson, wanted: (row: number) => boolean) => Ranking[];

const surerView: Teacher = ({ text, picture }, lesson, wanted) => {
  const byPicture = rankRows({ picture }, lesson, wanted);
  return rankRows({ text }, lesson, wanted).map((byText, row) =>
    (byPicture[row].scores[0] ?? 0) > (byText.scores[0] ?? 0) ? byPicture[row] : byText,
  );
};

/**
 * Kannan et al., section II-C: learns again with the unlabelled items that it is sure of.
 * Each round labels them afresh, so a label can change or be dropped.
 */
export function selfTraining(
  learner: Learner,
  { rounds, minConfidence }: Schedule,
  teacher: Teacher = rankRows,
): Learner {
  return {
    reads: learner.reads,
    usesUnlabelled: true,
    learn: async (lesson) => {
      const isOpen = (row: number): boolean => lesson.labels[row] === UNLABELLED;
      let classifier = await learner.learn(lesson);
      let labels = lesson.labels;
      let round = 0;
      for (; round < rounds; round++) {
        const rankings = teacher(classifier, lesson, isOpen);
        const next = lesson.labels.map((label, row) =>
          rankings[row].scores[0] >= minConfidence ? rankings[row].labels[0] : label,
        );
        if (next.every((label, row) => label === labels[row])) break;
        labels = next;
        classifier = await learner.learn({ ...lesson, labels }, classifier);
        lesson.onRound?.(round + 1, rounds);
      }
      const labelled = labels.filter((label, row) => label !== UNLABELLED && isOpen(row)).length;
      return { ...classifier, taught: { rounds: round, labelled, settled: round < rounds } };
    },
  };
}

/** Blum and Mitchell: a classifier for each signal, and what either is sure of teaches both. */
export function coTraining(schedule: Schedule): Learner {
  return selfTraining(separate("text", "picture"), schedule, surerView);
}
