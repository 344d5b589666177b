import { InputError } from "../catalog/errors.ts";
import { SIGNALS } from "../catalog/item.ts";
import { spread } from "../learn/sample.ts";
import type { Context, TrainingSet, TrainSettings } from "../methods/method.ts";
import { DEFAULT_METHOD, METHODS, type MethodName } from "../methods/registry.ts";
import { wordShares } from "../signals/words/frequencies.ts";
import { DEFAULT_PRECISION } from "../trust/threshold.ts";
import type { Model } from "./model.ts";

export interface FitOptions extends Partial<TrainSettings> {
  readonly method?: MethodName;
}

const COMMON_WORDS = 2000;
const SCORED_ITEMS = 200;

export async function fitModel(set: TrainingSet, options: FitOptions, context: Context): Promise<Model> {
  const { method: name = DEFAULT_METHOD, signals = SIGNALS, precision = DEFAULT_PRECISION } = options;
  if (!Object.hasOwn(METHODS, name)) {
    throw new InputError(`There is no method "${name}". Choose from ${Object.keys(METHODS).join(", ")}.`);
  }
  const method = await METHODS[name]();
  const { rankings = [], ...trained } = await method.train(set, { ...options, signals, precision }, context);
  const settings = { signals: trained.signals, thorough: false, explain: false };
  const sample = spread(set.unlabelled, SCORED_ITEMS);
  const guesses =
    sample.length < SCORED_ITEMS && rankings.length > sample.length
      ? []
      : await method.open(trained.state, set.taxonomy, settings, context)(sample);
  const scored = guesses.length > 0 ? guesses.map((guess) => guess.scores ?? guess.confidences) : rankings;
  return {
    ...trained,
    method: name,
    taxonomy: set.taxonomy,
    precision,
    learntFrom: { examples: set.examples.length, pages: set.pages.length, unlabelled: set.unlabelled.length },
    commonWords: wordShares(set.examples.map(({ item }) => item)).slice(0, COMMON_WORDS),
    scoreSample: { items: scored.length, scores: Float32Array.from(scored.flat()).sort().reverse() },
  };
}
