import { openPredictor, type Predictor } from "../../learn/logistic.ts";
import { type Logistic, type LogisticKernel, openKernel, type Rows } from "../../learn/logistic-kernel.ts";
import type { Lesson } from "./learner.ts";
import { NO_RANKING, type Ranking, rank } from "./ranking.ts";
import { openEmbedding } from "./stacking.ts";
import { concatenated, type Views } from "./views.ts";

/** Tells two categories and the background ⊥ apart by the picture. */
export interface PairClassifier extends Logistic {
  readonly pair: readonly [number, number];
}

/** What any of the methods learns: the parts that it has of these. */
export interface Classifier {
  /** H_T, the text-only component. */
  readonly text?: Logistic;
  /** Tells all the categories apart by the picture. */
  readonly picture?: Logistic;
  /** Reads both kinds of features side by side. */
  readonly joint?: Logistic;
  /** H_pool. */
  readonly pairs?: readonly PairClassifier[];
  /** η, the most pairs that it was allowed. */
  readonly eta?: number;
  /** H, which reads the probabilities that the other parts give. */
  readonly stacker?: Logistic;
  /** What self-training came to. */
  readonly taught?: { readonly rounds: number; readonly labelled: number; readonly settled: boolean };
}

/** Ranks the classes for each row, or for those wanted. */
export type Ranker = (views: Views, wanted?: (row: number) => boolean) => Ranking[];

/** A row goes to the part that reads most of what it has, so a missing picture leaves the text-only component. */
export function openRanker(classifier: Classifier, kernel: LogisticKernel = openKernel()): Ranker {
  const open = (model?: Logistic): Predictor | undefined => model && openPredictor([model], kernel);
  const parts = {
    text: open(classifier.text),
    picture: open(classifier.picture),
    joint: open(classifier.joint),
    stacker: open(classifier.stacker),
  };
  const embed = openEmbedding(classifier, kernel, parts);

  return ({ text, picture }, wanted = () => true) => {
    const rankings = ((text ?? picture)?.present ?? []).map(() => NO_RANKING);
    const unranked = (row: number): boolean => rankings[row] === NO_RANKING && wanted(row);
    const rankBy = (part: Predictor, rows: Rows, fits: (row: number) => boolean): void => {
      const left = [...rankings.keys()].filter((row) => unranked(row) && fits(row));
      if (left.length === 0) return;
      part(rows, (probabilities) => {
        for (const row of left) rankings[row] = rank(probabilities(row));
      });
    };
    if (text && picture && parts.joint) {
      const both = concatenated({ text, picture });
      rankBy(parts.joint, both, (row) => both.present[row]);
    }
    if (text && picture && parts.stacker) {
      // CDPF has no classifier of all categories by picture, so its stacker also takes the rows with no text.
      const fits = (row: number): boolean =>
        wanted(row) && picture.present[row] && (text.present[row] || !parts.picture);
      rankBy(parts.stacker, { sparse: embed({ text, picture }, fits) }, fits);
    }
    if (text && parts.text) rankBy(parts.text, text, (row) => text.present[row]);
    if (picture && parts.picture) rankBy(parts.picture, picture, (row) => picture.present[row]);
    return rankings;
  };
}

/** Ranks rows of a lesson once. A kernel for each classifier would pile up faster than garbage is collected. */
export function rankRows(
  classifier: Classifier,
  { kernel, views }: Lesson,
  wanted: (row: number) => boolean,
): Ranking[] {
  return kernel.scoped(() => openRanker(classifier, kernel)(views, wanted));
}

/** The views with one of them hidden, as when only the other may be read. */
export function only(name: keyof Views, views: Views): Views {
  const other = name === "text" ? "picture" : "text";
  const view = views[other];
  if (!view) return views;
  const { sparse, dense, present } = view;
  const hidden = {
    sparse: sparse && { ...sparse, starts: new Int32Array(sparse.starts.length) },
    dense: dense && { ...dense, values: new Float32Array(dense.values.length) },
    present: present.map(() => false),
  };
  return { ...views, [other]: hidden };
}
