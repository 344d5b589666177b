import { combining, separate } from "./base-learners.ts";
import type { Classifier } from "./classifier.ts";
import { type Learner, type Lesson, problemOf, restricted, trainClassifiers, UNLABELLED } from "./learner.ts";
import { openEmbedding, trustingText } from "./stacking.ts";
import type { Views } from "./views.ts";

// Short steps keep the stacker near its start: with K × (K + 3η) weights and few examples, it overfits when let go.
const RATE = 0.4;

/** Algorithm 1, line 3. */
export function split(lesson: Lesson): { B: Lesson; S: Lesson } {
  return { B: restricted(lesson, (row) => !lesson.inS[row]), S: restricted(lesson, (row) => lesson.inS[row]) };
}

/** Algorithm 1, lines 19 to 31: learns the categories of S from the probabilities that these classifiers give. */
export async function stack(parts: Classifier, S: Lesson, views: Required<Views>): Promise<Classifier> {
  const present = views.picture.present.map((has, row) => has && S.labels[row] !== UNLABELLED);
  const z = { sparse: S.kernel.scoped(() => openEmbedding(parts, S.kernel)(views, (row) => present[row])), present };
  const problem = {
    ...problemOf(z, S.labels, S.classes),
    start: trustingText(S.classes, z.sparse.columns),
    rate: RATE,
  };
  const [stacker] = await trainClassifiers(z, [problem], S.runtime);
  return { ...parts, stacker };
}

/** PF: stacks one classifier of all the categories for each signal. */
export function probabilisticFusion(): Learner {
  const base = separate("text", "picture");
  return combining(async (lesson, views, previous) => {
    const { B, S } = split(lesson);
    return stack(await base.learn(B, previous), S, views);
  });
}
