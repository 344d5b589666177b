import { InputError, type Place } from "../catalog/errors.ts";
import type { CatalogueItem, ReadOptions } from "../formats/catalogue.ts";
import { openCatalogue, readItems } from "../formats/open-catalogue.ts";
import { readTaxonomy, type TaxonomyOptions } from "../formats/taxonomy/read.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import { METHODS, type MethodName } from "../methods/registry.ts";
import { type EncoderOptions, openFeatures } from "../signals/open-features.ts";
import type { Headline } from "../trust/evaluation.ts";
import { compareMethods } from "./compare-methods.ts";
import type { FitOptions } from "./fit.ts";
import { shareFeatures } from "./shared-features.ts";
import { buildTrainingSet } from "./training-set.ts";

export interface CompareOptions
  extends RuntimeOptions,
    EncoderOptions,
    TaxonomyOptions,
    Omit<ReadOptions, "taxonomy" | "ignoreLabels">,
    Omit<FitOptions, "method"> {
  /** Defaults to all. */
  readonly methods?: readonly MethodName[];
  readonly taxonomy?: string;
}

export interface MethodScores extends Headline {
  readonly method: string;
  /** With the text-only component. Null for a method that has none. */
  readonly textOnlyAccuracy: number | null;
  /** To train and to sort the test items, as if the method had run alone and computed its own features. */
  readonly seconds: number;
}

export interface Comparison {
  readonly methods: readonly MethodScores[];
}

/** Runs several methods on the same split. The test items, without their labels, are the unlabelled items. */
export async function compare(train: string, test: string, options: CompareOptions = {}): Promise<Comparison> {
  const names = [...new Set(options.methods ?? Object.keys(METHODS))] as MethodName[];
  const unknown = names.find((name) => !Object.hasOwn(METHODS, name));
  if (unknown !== undefined || names.length === 0) {
    throw new InputError(`There is no method "${unknown ?? ""}". Choose from ${Object.keys(METHODS).join(", ")}.`);
  }
  const taxonomy = options.taxonomy ? await readTaxonomy(options.taxonomy, options) : undefined;
  const catalogues = await Promise.all([train, test].map((file) => openCatalogue(file, { ...options, taxonomy })));
  const [examples, items] = await Promise.all(catalogues.map(readItems));
  const labelled = items.filter(({ labels }) => labels?.length);
  if (labelled.length === 0) throw new InputError("no row has a category to test against.", { file: test });
  const placeIn =
    (file: string) =>
    ({ row }: CatalogueItem): Place => ({ file, row });
  const unlabelled = items.map((item) => ({ ...item, labels: undefined }));
  const set = buildTrainingSet({ labelled: examples, unlabelled, taxonomy, placeOf: placeIn(train) });

  return withRuntime(options, async (opened) => {
    const runtime = { ...opened, pictureFolders: catalogues.map(({ pictureFolder }) => pictureFolder) };
    const borrowFeatures = shareFeatures(openFeatures(runtime, options));
    const methods: MethodScores[] = [];
    const contest = { set, test: labelled, placeOf: placeIn(test), options, runtime, borrowFeatures };
    for await (const { model: _, outcomes: __, weights: ___, ...scores } of compareMethods(names, contest))
      methods.push(scores);
    return { methods };
  });
}
