import { InputError } from "../../catalog/errors.ts";
import { combining } from "./base-learners.ts";
import { type Classifier, type PairClassifier, rankRows } from "./classifier.ts";
import { split, stack } from "./fusion.ts";
import {
  type Learner,
  type Lesson,
  problemOf,
  restricted,
  trainClassifier,
  trainClassifiers,
  UNLABELLED,
} from "./learner.ts";
import { BACKGROUND } from "./stacking.ts";
import type { View, Views } from "./views.ts";

type Pair = PairClassifier["pair"];

// The stacker learns from the very items that the pair classifiers were fitted to. If they knew those by heart, it
// would trust them blindly.
const GENTLY = { penalty: 0.5, rate: 2 };
const MOST_PAIRS = 1000;
const PAIR_COUNTS = [1, 3, 6, 12, 25, 50, 100];

/** Kannan et al., Algorithm 1. `pairs` is η, unless the lesson sets it. */
export function confusionDrivenFusion(defaults: { readonly pairs: number }): Learner {
  return combining(async (lesson, views, previous) => {
    const { B, S } = split(lesson);
    const text = await trainClassifier(views.text, B, previous?.text);
    const wish = lesson.pairs ?? defaults.pairs;
    if (wish !== "auto" && !(Number.isInteger(wish) && wish >= 0 && wish <= MOST_PAIRS)) {
      throw new InputError(`--pairs takes a whole number up to ${MOST_PAIRS}, or auto.`);
    }
    const eta = wish === "auto" ? (previous?.eta ?? (await choosePairCount({ text }, S, views))) : wish;
    const confused = confusionPairs({ text }, S).slice(0, eta);
    const pairs = await trainPairClassifiers(confused, S, views.picture, previous?.pairs);
    return stack({ text, pairs, eta }, S, views);
  });
}

/** GETCONFUSIONPAIRS: the pairs of categories that the classifier mixes up, in either direction, the worst first. */
function confusionPairs(classifier: Classifier, lesson: Lesson): Pair[] {
  const { labels, classes } = lesson;
  const mistakes = new Map<number, number>();
  const rankings = rankRows(classifier, lesson, (row) => labels[row] !== UNLABELLED);
  for (const [row, ranking] of rankings.entries()) {
    const [guess = labels[row]] = ranking.labels;
    if (guess === labels[row]) continue;
    const key = Math.min(guess, labels[row]) * classes + Math.max(guess, labels[row]);
    mistakes.set(key, (mistakes.get(key) ?? 0) + 1);
  }
  return [...mistakes]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .map(([key]) => [Math.floor(key / classes), key % classes]);
}

/** Lines 9 to 16: for each pair, a three-way picture classifier of its two categories and the background. */
async function trainPairClassifiers(
  pairs: readonly Pair[],
  S: Lesson,
  pictures: View,
  previous: readonly PairClassifier[] = [],
): Promise<PairClassifier[]> {
  const problems = pairs.map(([first, second]) => {
    const labels = S.labels.map((label) => {
      if (label === UNLABELLED) return UNLABELLED;
      return label === first ? 0 : label === second ? 1 : BACKGROUND;
    });
    const warm = previous.find(({ pair }) => pair[0] === first && pair[1] === second);
    return { ...problemOf(pictures, labels, 3, warm), ...GENTLY };
  });
  const models = await trainClassifiers(pictures, problems, S.runtime);
  return models.map((model, at) => ({ ...model, pair: pairs[at] }));
}

/** Runs the rest of the algorithm on each half of S for each η, and takes the smallest that does best on the other. */
async function choosePairCount(text: Classifier, S: Lesson, views: Required<Views>): Promise<number> {
  const right = PAIR_COUNTS.map(() => 0);
  for (const half of [0, 1]) {
    const taught = restricted(S, (row) => row % 2 === half);
    const tested = (row: number): boolean => row % 2 !== half && S.labels[row] !== UNLABELLED;
    const confused = confusionPairs(text, taught).slice(0, PAIR_COUNTS.at(-1));
    const pairs = await trainPairClassifiers(confused, taught, views.picture);
    for (const [at, count] of PAIR_COUNTS.entries()) {
      const candidate = await stack({ ...text, pairs: pairs.slice(0, count) }, taught, views);
      right[at] += rankRows(candidate, S, tested).filter(({ labels }, row) => labels[0] === S.labels[row]).length;
    }
  }
  return PAIR_COUNTS[right.indexOf(Math.max(...right))];
}
