import type { Item } from "../catalog/item.ts";
import type { Result } from "../catalog/result.ts";
import { openRuntime, type RuntimeOptions } from "../io/runtime.ts";
import { type EncoderOptions, openFeatures } from "../signals/open-features.ts";
import { checkItems } from "./input.ts";
import type { Model } from "./model.ts";
import { loadModel } from "./model-file.ts";
import { checkSortOptions, openSorter, type SortOptions } from "./sorter.ts";

/** A model with its threads and encoders, kept ready between calls. */
export interface Classifier {
  classify(items: readonly Item[]): Promise<Result[]>;
  close(): Promise<void>;
}

export async function openClassifier(
  model: Model | string,
  options: RuntimeOptions & EncoderOptions & SortOptions = {},
): Promise<Classifier> {
  checkSortOptions(options);
  const runtime = openRuntime(options);
  const sort = openSorter(await loadModel(model), options, { runtime, features: openFeatures(runtime, options) });
  return {
    async classify(items) {
      checkItems(items);
      return sort(items);
    },
    close: () => runtime.pool.close(),
  };
}
