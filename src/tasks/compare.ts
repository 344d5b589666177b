import { basename } from "node:path";
import { InputError } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import { METHODS, type MethodName } from "../methods/registry.ts";
import { type EncoderOptions, openFeatures } from "../signals/open-features.ts";
import { type Headline, headline } from "../trust/evaluation.ts";
import { compareMethods, reportOn } from "./compare-methods.ts";
import type { FitOptions } from "./fit.ts";
import { type Input, openInput, pictureFolders, rereadable } from "./input.ts";
import { type MaterialOptions, readMaterial } from "./material.ts";
import { shareFeatures } from "./shared-features.ts";
import { nothingToTest, openReport, placesIn } from "./test-set.ts";

export interface CompareOptions
  extends RuntimeOptions,
    EncoderOptions,
    Omit<MaterialOptions, "ignoreLabels">,
    Omit<FitOptions, "method"> {
  /** Defaults to all. */
  readonly methods?: readonly MethodName[];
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
export async function compare(train: Input, test: Input, options: CompareOptions = {}): Promise<Comparison> {
  const { report } = options;
  const names = chosenMethods(options.methods);
  const [examples, items] = await Promise.all([train, test].map(rereadable));
  const page = await openReport(report, [train, test, options.taxonomy, options.pages]);

  return withRuntime(options, async (started) => {
    const reading = { ...options, sharedColumns: true };
    const { set, opened, notes } = await readMaterial({ examples: [examples], unlabelled: [items] }, reading, started);
    const tested = await openInput(items, { ...reading, taxonomy: set.taxonomy });
    const labelled: CatalogueItem[] = [];
    for await (const batch of tested.batches()) labelled.push(...batch.filter(({ labels }) => labels?.length));
    if (labelled.length === 0) throw nothingToTest(tested);
    const runtime = { ...started, pictureFolders: pictureFolders(opened) };
    const borrowFeatures = shareFeatures(openFeatures(runtime, options));
    const contest = { set, test: labelled, placeOf: placesIn(tested), options, runtime, borrowFeatures };
    const entrants = await compareMethods(names, contest);
    await page?.write(await reportOn(basename(tested.name), entrants, contest));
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
        ...new Set([...notes, ...tested.notes]),
        ...(unread > 0 ? [`Test items whose picture could not be read: ${number(unread)}.`] : []),
      ],
    };
  }).finally(() => page?.abort());
}

function chosenMethods(names: readonly string[] = Object.keys(METHODS)): MethodName[] {
  const unknown = names.length === 0 ? "" : names.find((name) => !Object.hasOwn(METHODS, name));
  if (unknown === undefined) return [...new Set(names)] as MethodName[];
  throw new InputError(`There is no method "${unknown}". Choose from ${Object.keys(METHODS).join(", ")}.`);
}
