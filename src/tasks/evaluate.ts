import { basename } from "node:path";
import { InputError } from "../catalog/errors.ts";
import { number } from "../catalog/figures.ts";
import type { Item } from "../catalog/item.ts";
import type { ReadOptions } from "../formats/catalogue.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import { type EncoderOptions, openFeatures } from "../signals/open-features.ts";
import { type Evaluation, evaluateOutcomes } from "../trust/evaluation.ts";
import { loadCertificate } from "./certificate-file.ts";
import { type Input, openInput, pictureFolders } from "./input.ts";
import type { Model } from "./model.ts";
import { loadModel } from "./model-file.ts";
import { openScorer, type ScoredItem } from "./score-items.ts";
import type { SortOptions } from "./sorter.ts";
import { nothingToTest, openReport, placesIn } from "./test-set.ts";

export interface EvaluateOptions
  extends RuntimeOptions,
    EncoderOptions,
    Omit<SortOptions, "explain">,
    Omit<ReadOptions, "taxonomy" | "ignoreLabels"> {
  /** A model, or its file. */
  readonly model: Model | string;
  /** Where to write the HTML report. */
  readonly report?: string;
  /** A file from `certify`, to put into the report. */
  readonly certificate?: string;
  /** A model trained without unlabelled items. The report then shows what self-training corrected. */
  readonly baseline?: Model | string;
}

export interface EvaluateSummary extends Evaluation {
  readonly report?: string;
  readonly notes: readonly string[];
}

const NAMED = 3;

/** Scores a model on the labelled items of a catalogue. */
export async function evaluate(test: Input, options: EvaluateOptions): Promise<EvaluateSummary> {
  const { report } = options;
  if (report === undefined && (options.certificate || options.baseline)) {
    throw new InputError("--certificate and --baseline add to the report. Give --report too.");
  }
  const model = await loadModel(options.model);
  const baseline = options.baseline ? await loadModel(options.baseline) : undefined;
  const certificate = options.certificate ? await loadCertificate(options.certificate) : undefined;
  const catalogue = await openInput(test, { ...options, taxonomy: model.taxonomy, ignoreLabels: false });
  const page = await openReport(report, [test, options.model, options.baseline, options.certificate]);

  return withRuntime(options, async (opened) => {
    const runtime = { ...opened, pictureFolders: pictureFolders([catalogue]) };
    const context = { runtime, features: openFeatures(runtime, options) };
    const score = openScorer(model, { ...options, placeOf: placesIn(catalogue) }, context);
    const items: Item[] = [];
    const outcomes: ScoredItem[] = [];
    const unread: string[] = [];
    let unlabelled = 0;
    for await (const batch of catalogue.batches()) {
      runtime.signal?.throwIfAborted();
      runtime.progress({ step: "Testing", done: outcomes.length });
      const labelled = batch.filter(({ labels }) => labels?.length);
      unlabelled += batch.length - labelled.length;
      for (const [at, outcome] of (await score(labelled)).entries()) {
        outcomes.push(outcome);
        if (page) items.push(labelled[at]);
        if (outcome.pictureProblem) unread.push(`row ${labelled[at].row} (${outcome.pictureProblem})`);
      }
    }
    if (outcomes.length === 0) throw nothingToTest(catalogue);
    if (page) {
      const { buildReport } = await import("./report.ts");
      const subject = basename(catalogue.name);
      await page.write(await buildReport({ subject, model, items, outcomes, options, baseline, certificate }, context));
      await page.close();
    }
    return {
      ...evaluateOutcomes(outcomes),
      report,
      notes: [...catalogue.notes, ...caveats(outcomes, unlabelled, unread)],
    };
  }).finally(() => page?.abort());
}

function caveats(outcomes: readonly ScoredItem[], unlabelled: number, unread: readonly string[]): string[] {
  const strangers = outcomes.filter(({ truth }) => truth.every(({ index }) => index < 0));
  const names = [...new Set(strangers.map(({ truth }) => `"${truth[0].path}"`))];
  const some = (list: readonly string[]): string =>
    list.slice(0, NAMED).join(", ") + (list.length > NAMED ? " and more" : "");
  const facts: [count: number, what: string, which?: string][] = [
    [unlabelled, "Items left out for having no category"],
    [strangers.length, "Items that count as wrong because the model lacks their category", some(names)],
    [unread.length, "Items sorted by their text because their picture could not be read", some(unread)],
  ];
  return facts
    .filter(([count]) => count > 0)
    .map(([count, what, which]) => `${what}: ${number(count)}${which ? `; ${which}` : ""}.`);
}
