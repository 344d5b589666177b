import { basename } from "node:path";
import { InputError, type Place } from "../catalog/errors.ts";
import type { Catalogue, CatalogueItem, ReadOptions } from "../formats/catalogue.ts";
import { openCatalogue, readItems } from "../formats/open-catalogue.ts";
import { readTaxonomy, type TaxonomyOptions } from "../formats/taxonomy/read.ts";
import { isStandardOutput, openOutput } from "../io/atomic-file.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import { METHODS, type MethodName } from "../methods/registry.ts";
import { type EncoderOptions, openFeatures } from "../signals/open-features.ts";
import { type Headline, headline } from "../trust/evaluation.ts";
import { compareMethods, reportOn } from "./compare-methods.ts";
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
  /** Where to write the HTML report. */
  readonly report?: string;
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
  readonly report?: string;
  readonly notes: readonly string[];
}

/** Runs several methods on the same split. The test items, without their labels, are the unlabelled items. */
export async function compare(train: string, test: string, options: CompareOptions = {}): Promise<Comparison> {
  const { report } = options;
  const names = chosenMethods(options.methods);
  if (report !== undefined && isStandardOutput(report)) throw new InputError("Give --report the name of a file.");
  const taxonomy = options.taxonomy ? await readTaxonomy(options.taxonomy, options) : undefined;
  const examples = await readLabelled(train, { ...options, taxonomy }, "learn from");
  const tested = await readLabelled(test, { ...options, taxonomy }, "test against");
  const unlabelled = tested.items.map((item) => ({ ...item, labels: undefined }));
  const set = buildTrainingSet({ ...examples, unlabelled, taxonomy });
  const page = report ? await openOutput(report, [train, test, options.taxonomy]) : undefined;

  return withRuntime(options, async (opened) => {
    const runtime = { ...opened, pictureFolders: [examples, tested].map(({ catalogue }) => catalogue.pictureFolder) };
    const borrowFeatures = shareFeatures(openFeatures(runtime, options));
    const contest = { set, test: tested.labelled, placeOf: tested.placeOf, options, runtime, borrowFeatures };
    const entrants = await compareMethods(names, contest);
    await page?.write(await reportOn(basename(test), entrants, contest));
    await page?.close();
    const unread = Math.max(...entrants.map(({ outcomes }) => outcomes.filter((one) => one.pictureProblem).length));
    return {
      methods: entrants.map(({ method, textOnlyAccuracy, seconds, ...scores }) => ({
        method,
        ...headline(scores),
        textOnlyAccuracy,
        seconds,
      })),
      report,
      notes: [
        ...new Set([...examples.catalogue.notes, ...tested.catalogue.notes]),
        ...(unread > 0 ? [`Test items whose picture could not be read: ${unread.toLocaleString("en")}.`] : []),
      ],
    };
  }).finally(() => page?.abort());
}

function chosenMethods(names: readonly string[] = Object.keys(METHODS)): MethodName[] {
  const unknown = names.length === 0 ? "" : names.find((name) => !Object.hasOwn(METHODS, name));
  if (unknown === undefined) return [...new Set(names)] as MethodName[];
  throw new InputError(`There is no method "${unknown}". Choose from ${Object.keys(METHODS).join(", ")}.`);
}

interface LabelledFile {
  readonly catalogue: Catalogue;
  readonly items: readonly CatalogueItem[];
  readonly labelled: readonly CatalogueItem[];
  readonly placeOf: (item: CatalogueItem) => Place;
}

async function readLabelled(file: string, options: ReadOptions, purpose: string): Promise<LabelledFile> {
  const catalogue = await openCatalogue(file, options);
  const items = await readItems(catalogue);
  const labelled = items.filter(({ labels }) => labels?.length);
  if (labelled.length === 0) {
    throw new InputError([`no row has a category to ${purpose}.`, ...catalogue.notes].join(" "), { file });
  }
  return { catalogue, items, labelled, placeOf: ({ row }) => ({ file, row }) };
}
