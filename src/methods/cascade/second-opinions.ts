import type { Signal } from "../../catalog/item.ts";
import { fingerprints } from "../../signals/words/vocabulary.ts";
import type { Context, Example, SecondOpinion, TrainingSet } from "../method.ts";
import { learnLabels } from "./learn-labels.ts";
import { study } from "./study.ts";
import { verdicts } from "./verdicts.ts";

/** For each example with something to read, what all the other examples say of it. */
export async function secondOpinions(
  set: TrainingSet,
  allowed: readonly Signal[],
  context: Context,
): Promise<(SecondOpinion | undefined)[]> {
  const pictures = allowed.includes("picture");
  const studied = { ...study({ ...set, unlabelled: [] }, pictures), checkAll: true };
  const { examples, mixes, signals } = await learnLabels(studied, set.taxonomy, allowed, context);
  if (!examples) return [];
  const { width, categories } = examples;
  const { best, confidences, shares } = verdicts(examples, mixes, signals);
  const keyOf = (fingerprint: number, { item, categories: own }: Example): string =>
    `${fingerprint} ${own} ${pictures ? (item.picture ?? "") : ""}`;
  const rows = new Map(studied.examples.list.map((one, row) => [keyOf(studied.examples.fingerprints[row], one), row]));
  const prints = fingerprints(set.examples.map(({ item }) => item));
  return set.examples.map((example, at) => {
    const row = rows.get(keyOf(prints[at], example));
    if (row === undefined || best[row] < 0) return undefined;
    const own = shares
      .subarray(row * width, (row + 1) * width)
      .filter((_, line) => example.categories.includes(categories[row * width + line]));
    return {
      category: categories[row * width + best[row]],
      confidence: confidences[row],
      labelConfidence: Math.max(...own),
    };
  });
}
