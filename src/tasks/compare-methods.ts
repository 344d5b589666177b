import { isInputError, type Place } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import type { Progress } from "../io/runtime.ts";
import type { Context, TrainingSet } from "../methods/method.ts";
import { METHODS, type MethodName } from "../methods/registry.ts";
import type { ComparedMethod } from "../report/input.ts";
import { evaluateOutcomes, headline } from "../trust/evaluation.ts";
import type { Outcome } from "../trust/outcome.ts";
import { type FitOptions, fitModel } from "./fit.ts";
import type { Model } from "./model.ts";
import { scoreItems } from "./score-items.ts";
import type { FeatureLoan } from "./shared-features.ts";

export interface Contest<T extends Item> {
  readonly set: TrainingSet;
  readonly test: readonly T[];
  readonly placeOf?: (item: T) => Place;
  readonly options: Omit<FitOptions, "method">;
  readonly runtime: Context["runtime"];
  readonly borrowFeatures: () => FeatureLoan;
}

export interface Entrant extends ComparedMethod {
  readonly textOnlyAccuracy: number | null;
  readonly outcomes: readonly Outcome[];
  readonly model: Model;
}

/**
 * Trains and tests each method in turn, so that their times are comparable. One that these data do not suit, such as
 * `image` with no pictures, is left out with a notice unless it is the only one.
 */
export async function* compareMethods<T extends Item>(
  names: readonly MethodName[],
  contest: Contest<T>,
): AsyncIterable<Entrant> {
  const { set, test, placeOf, options, runtime } = contest;
  const refusals: Error[] = [];
  for (const [done, method] of names.entries()) {
    const progress = (step: Progress): void =>
      runtime.progress({ ...step, step: `${method} (${done + 1} of ${names.length}). ${step.step}` });
    const loan = contest.borrowFeatures();
    const context = { runtime: { ...runtime, progress }, features: loan.features };
    const began = performance.now();
    const model = await fitModel(set, { ...options, method }, context).catch((error) => {
      if (!isInputError(error) || refusals.push(error) === names.length) throw error;
      runtime.notice(`${method} is left out. ${error.message}`);
    });
    if (!model) continue;
    const outcomes = await scoreItems(model, test, { placeOf }, context);
    const seconds = (performance.now() - began) / 1000 + loan.secondsSaved();

    // The cascade's text-only component is its words; a paper's method has words or meaning, never both.
    const text = model.signals.find((signal) => signal !== "picture");
    const alone = model.signals.length === 1;
    const byText = text && (alone ? outcomes : await scoreItems(model, test, { signals: [text] }, context));
    yield {
      method,
      ...headline(evaluateOutcomes(outcomes)),
      textOnlyAccuracy: byText ? evaluateOutcomes(byText).accuracy : null,
      seconds,
      outcomes,
      weights: (await METHODS[method]()).describe?.(model.state),
      model,
    };
  }
}
