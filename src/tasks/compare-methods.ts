import { isInputError, type Place } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import type { Progress } from "../io/runtime.ts";
import type { Context, TrainingSet } from "../methods/method.ts";
import { METHODS, type MethodName } from "../methods/registry.ts";
import type { ComparedMethod } from "../report/input.ts";
import { evaluateOutcomes, headline } from "../trust/evaluation.ts";
import { type FitOptions, fitModel } from "./fit.ts";
import type { Model } from "./model.ts";
import { type ScoredItem, scoreItems } from "./score-items.ts";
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
  readonly outcomes: readonly ScoredItem[];
  readonly model: Model;
}

const SELF_TRAINED = /\+\+$|^cotraining$|^cascade$/;

/**
 * Trains and tests each method in turn, so that their times are comparable. One that these data do not suit, such as
 * `image` with no pictures, is left out with a notice unless no other ran.
 */
export async function compareMethods<T extends Item>(
  names: readonly MethodName[],
  contest: Contest<T>,
): Promise<Entrant[]> {
  const { set, test, placeOf, options, runtime } = contest;
  const entrants: Entrant[] = [];
  for (const [done, method] of names.entries()) {
    const progress = (step: Progress): void =>
      runtime.progress({ ...step, step: `${method} (${done + 1} of ${names.length}). ${step.step}` });
    const loan = contest.borrowFeatures();
    const context = { runtime: { ...runtime, progress }, features: loan.features };
    const began = performance.now();
    const model = await fitModel(set, { ...options, method }, context).catch((error) => {
      if (!isInputError(error) || (entrants.length === 0 && done === names.length - 1)) throw error;
      runtime.notice(`${method} is left out. ${error.message}`);
    });
    if (!model) continue;
    const outcomes = await scoreItems(model, test, { placeOf }, context);
    const seconds = (performance.now() - began) / 1000 + loan.secondsSaved();

    // The cascade's text-only component is its words; a paper's method has words or meaning, never both.
    const text = model.signals.find((signal) => signal !== "picture");
    const alone = model.signals.length === 1;
    const byText = text && (alone ? outcomes : await scoreItems(model, test, { signals: [text] }, context));
    entrants.push({
      method,
      ...headline(evaluateOutcomes(outcomes)),
      textOnlyAccuracy: byText ? evaluateOutcomes(byText).accuracy : null,
      seconds,
      outcomes,
      weights: (await METHODS[method]()).describe?.(model.state),
      model,
    });
  }
  return entrants;
}

/** The page compares them all, and goes into detail on the most accurate. */
export async function reportOn<T extends Item>(
  subject: string,
  methods: readonly Entrant[],
  { set, test, options, runtime, borrowFeatures }: Contest<T>,
): Promise<string> {
  const { model, outcomes } = methods.reduce((best, next) => (next.accuracy > best.accuracy ? next : best));
  const context = { runtime, features: borrowFeatures().features };
  const baseline = SELF_TRAINED.test(model.method)
    ? await fitModel({ ...set, unlabelled: [] }, { ...options, method: model.method }, context)
    : undefined;
  const { buildReport } = await import("./report.ts");
  return buildReport({ subject, model, items: test, outcomes, baseline, methods }, context);
}
