import { SIGNALS, type Signal } from "../catalog/item.ts";
import type { Category } from "../catalog/taxonomy.ts";
import { secondOpinions } from "../methods/cascade/second-opinions.ts";
import type { Context, TrainingSet } from "../methods/method.ts";

export interface DoubtfulLabel {
  /** The position among the set's examples. */
  readonly example: number;
  readonly likelier: Category;
  /** The confidence in the likelier category, and in the label. */
  readonly confidence: number;
  readonly labelConfidence: number;
}

/** The labels that the other examples speak against, the most doubtful first. */
export async function findDoubtfulLabels(
  set: TrainingSet,
  context: Context,
  signals: readonly Signal[] = SIGNALS,
): Promise<DoubtfulLabel[]> {
  const opinions = await secondOpinions(set, signals, context);
  return opinions
    .flatMap((opinion, example) => {
      if (!opinion || set.examples[example].categories.includes(opinion.category)) return [];
      const { category, confidence, labelConfidence } = opinion;
      return [{ example, likelier: set.taxonomy.categories[category], confidence, labelConfidence }];
    })
    .sort((a, b) => a.labelConfidence - b.labelConfidence);
}
