import type { Taxonomy } from "../catalog/taxonomy.ts";
import type { Previous } from "../formats/previous.ts";
import type { Runtime } from "../io/runtime.ts";
import type { Context } from "../methods/method.ts";
import { openFeatures } from "../signals/open-features.ts";
import type { ClassifyOptions } from "./classify.ts";
import { type Input, listInputs, type OpenInput, openInput, pictureFolders, rereadable } from "./input.ts";
import type { Material } from "./material.ts";
import type { Model } from "./model.ts";
import { loadModel } from "./model-file.ts";

interface Prepared {
  readonly taxonomy: Taxonomy;
  /** The long work, which waits until the output has been opened and found in order. */
  readonly getModel: () => Promise<Model>;
  readonly catalogue: OpenInput;
  readonly context: Context;
  readonly notes: readonly string[];
  readonly answered?: Material["answered"];
}

export type PreviousFor = (taxonomy: Taxonomy | undefined) => Promise<Previous | undefined>;

/** Opens the catalogue, with the given model or with all that one will be learnt from. */
export function prepareSorting(
  items: Input,
  options: ClassifyOptions,
  runtime: Runtime,
  previous: PreviousFor,
): Promise<Prepared> {
  runtime.pool.start();
  return options.model === undefined ? learn(items, options, runtime, previous) : load(items, options, runtime);
}

async function load(items: Input, options: ClassifyOptions, started: Runtime): Promise<Prepared> {
  const model = await loadModel(options.model as Model | string);
  const catalogue = await openInput(items, { ...options, taxonomy: model.taxonomy });
  const runtime = { ...started, pictureFolders: pictureFolders([catalogue]) };
  return {
    taxonomy: model.taxonomy,
    getModel: async () => model,
    catalogue,
    context: { runtime, features: openFeatures(runtime, options) },
    notes: [],
  };
}

async function learn(
  given: Input,
  options: ClassifyOptions,
  started: Runtime,
  previous: PreviousFor,
): Promise<Prepared> {
  const [{ readMaterial }, { fitModel }, { shareFeatures }] = await Promise.all([
    import("./material.ts"),
    import("./fit.ts"),
    import("./shared-features.ts"),
  ]);
  const items = await rereadable(given);
  const [examples, unlabelled] = await Promise.all(
    [options.examples, options.unlabelled].map((inputs) => Promise.all(listInputs(inputs).map(rereadable))),
  );
  const { set, opened, notes, answered, itemOptions } = await readMaterial(
    { examples, unlabelled, items, previous },
    options,
    started,
  );
  const runtime = { ...started, pictureFolders: pictureFolders(opened) };
  const borrow = shareFeatures(openFeatures(runtime, options));
  return {
    taxonomy: set.taxonomy,
    getModel: () => fitModel(set, options, { runtime, features: borrow().features }),
    catalogue: await openInput(items, { ...options, taxonomy: undefined, ...itemOptions }),
    context: { runtime, features: borrow(false).features },
    notes,
    answered,
  };
}
