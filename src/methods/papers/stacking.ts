import { openPredictor, type Predictor } from "../../learn/logistic.ts";
import { type Logistic, type LogisticKernel, termWeightAt, weightCount } from "../../learn/logistic-kernel.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import { sparseRows } from "../../learn/sparse-rows.ts";
import type { Classifier } from "./classifier.ts";
import type { Views } from "./views.ts";

/** The third class of a pair classifier: any other category. */
export const BACKGROUND = 2;

// Leaving out the probabilities below this makes the stacker's rows sparse, and many times quicker to learn from.
const NEGLIGIBLE = 0.002;
// How sure the untrained stacker is when the text classifier is certain: about 400 to 1.
const TEXT_LOG_ODDS = 6;

/** The stacker's column for an output of a pair classifier. The K text columns come first. */
export function pairColumn(classes: number, pair: number, output: number): number {
  return classes + 3 * pair + output;
}

export type Embedding = (views: Required<Views>, wanted: (row: number) => boolean) => SparseMatrix;

/** Algorithm 1, lines 20 to 27: z, the probabilities of the text classifier and then of the picture classifiers. */
export function openEmbedding(
  { text, picture, pairs = [] }: Classifier,
  kernel: LogisticKernel,
  opened: { readonly text?: Predictor; readonly picture?: Predictor } = {},
): Embedding {
  const classes = text?.classes ?? 0;
  const byText = opened.text ?? openPredictor(text ? [text] : [], kernel);
  const byPicture = opened.picture ?? openPredictor(picture ? [picture] : pairs, kernel);
  const columns = picture ? 2 * classes : pairColumn(classes, pairs.length, 0);
  return (views, wanted) =>
    byText(views.text, (fromText) =>
      byPicture(views.picture, (fromPicture) =>
        sparseRows(views.text.present.length, columns, (row, add) => {
          if (!wanted(row)) return;
          const append = (first: number, values: Float32Array): void => {
            for (let at = 0; at < values.length; at++)
              if (Math.abs(values[at]) >= NEGLIGIBLE) add(first + at, values[at]);
          };
          append(0, fromText(row));
          if (picture) append(classes, fromPicture(row));
          for (let pair = 0; pair < pairs.length; pair++) {
            const values = fromPicture(row, pair);
            // P(⊥) is nearly always 1. Less 1 it is negligible, and the stacker's bias makes up the difference.
            values[BACKGROUND] -= 1;
            append(pairColumn(classes, pair, 0), values);
          }
        }),
      ),
    );
}

/**
 * A stacker that repeats the text classifier's choice. Learning starts from it, so that a category with no example
 * in S can still be predicted.
 */
export function trustingText(classes: number, columns: number): Logistic {
  const shape = { classes, terms: columns, width: 0 };
  const weights = new Float32Array(weightCount(shape));
  for (let label = 0; label < classes; label++)
    weights[termWeightAt(shape, label, label)] = Math.log(classes) + TEXT_LOG_ODDS;
  return { ...shape, weights };
}
