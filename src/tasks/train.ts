import { InputError } from "../catalog/errors.ts";
import type { Signal } from "../catalog/item.ts";
import { checkOutput } from "../io/atomic-file.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import type { MethodName } from "../methods/registry.ts";
import { type EncoderOptions, openFeatures } from "../signals/open-features.ts";
import { estimatedAccuracy, shareOfTrials, suggestionThreshold } from "../trust/threshold.ts";
import { type FitOptions, fitModel } from "./fit.ts";
import { type Input, listInputs, pictureFolders, rereadable } from "./input.ts";
import { type MaterialOptions, readMaterial } from "./material.ts";
import type { Model } from "./model.ts";
import { saveModel } from "./model-file.ts";
import { shareFeatures } from "./shared-features.ts";
import { checkSortOptions, type SortOptions, trialsFor } from "./sorter.ts";

export interface TrainOptions
  extends RuntimeOptions,
    EncoderOptions,
    FitOptions,
    Omit<MaterialOptions, "ignoreLabels"> {
  /** Items to learn from without labels. Any that they have are ignored. */
  readonly unlabelled?: Input | readonly Input[];
  /** Where to save the model. */
  readonly output?: string;
}

/** What a model learnt from, and how well it did on examples that it had not seen. */
export interface ModelSummary {
  readonly method: MethodName;
  readonly categories: number;
  readonly signals: readonly Signal[];
  readonly learntFrom: Model["learntFrom"];
  readonly precision: number;
  /** These two are null when there were no labels to try it on. */
  readonly estimatedAccuracy: number | null;
  readonly estimatedSuggested: number | null;
}

export interface TrainSummary extends ModelSummary {
  readonly model: Model;
  readonly notes: readonly string[];
}

/** Learns a model from examples, or with none from a taxonomy's names or from pages. */
export async function train(
  examples: Input | readonly Input[] | undefined,
  options: TrainOptions = {},
): Promise<TrainSummary> {
  const given = [listInputs(examples), listInputs(options.unlabelled)];
  if (given[0].length === 0 && !options.taxonomy && !options.pages) {
    throw new InputError("There is nothing to learn from. Give a file of examples, --taxonomy or --pages.");
  }
  checkSortOptions(options);
  await checkOutput(options.output, [...given.flat(), options.taxonomy, options.pages]);
  const [labelled, unlabelled] = await Promise.all(given.map((inputs) => Promise.all(inputs.map(rereadable))));
  return withRuntime(options, async (started) => {
    started.pool.start();
    const { set, opened, notes } = await readMaterial({ examples: labelled, unlabelled }, options, started);
    const runtime = { ...started, pictureFolders: pictureFolders(opened) };
    const model = await fitModel(set, options, {
      runtime,
      features: shareFeatures(openFeatures(runtime, options))().features,
    });
    if (options.output !== undefined) await saveModel(model, options.output);
    return { model, ...summariseModel(model, {}), notes: [...new Set([...notes, ...model.notes])] };
  });
}

export function summariseModel(model: Model, options: SortOptions): ModelSummary {
  const { method, signals, learntFrom } = model;
  const { precision = model.precision } = options;
  const trials = trialsFor(model, options);
  const threshold = suggestionThreshold(trials, precision);
  return {
    method,
    categories: model.taxonomy.categories.length,
    signals,
    learntFrom,
    precision,
    estimatedAccuracy: estimatedAccuracy(trials) ?? null,
    estimatedSuggested: shareOfTrials(trials, ({ confidence }) => confidence >= threshold) ?? null,
  };
}
