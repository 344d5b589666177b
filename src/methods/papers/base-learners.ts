import type { Classifier } from "./classifier.ts";
import { type Learner, type Lesson, trainClassifier } from "./learner.ts";
import { concatenated, type ViewName, type Views } from "./views.ts";

/** A classifier of its own for each of these signals. */
export function separate(...reads: ViewName[]): Learner {
  return {
    reads,
    learn: async (lesson, previous) => {
      const [text, picture] = await Promise.all(
        (["text", "picture"] as const).map((name) => {
          const view = lesson.views[name];
          return view && reads.includes(name) ? trainClassifier(view, lesson, previous?.[name]) : undefined;
        }),
      );
      return { text, picture };
    },
  };
}

/** A learner of both signals. Where there is only one there is nothing to combine, and it learns that one. */
export function combining(
  learn: (lesson: Lesson, views: Required<Views>, previous?: Classifier) => Promise<Classifier>,
): Learner {
  const alone = separate("text", "picture");
  return {
    reads: alone.reads,
    learn: (lesson, previous) => {
      const { text, picture } = lesson.views;
      return text && picture ? learn(lesson, { text, picture }, previous) : alone.learn(lesson, previous);
    },
  };
}

export function concatenation(): Learner {
  return combining(async (lesson, views, previous) => ({
    joint: await trainClassifier(concatenated(views), lesson, previous?.joint),
  }));
}
