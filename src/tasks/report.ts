import { isInputError } from "../catalog/errors.ts";
import type { Item, Signal } from "../catalog/item.ts";
import { spread } from "../learn/sample.ts";
import type { Context } from "../methods/method.ts";
import { METHODS } from "../methods/registry.ts";
import type { ComparedMethod, Contrasts } from "../report/input.ts";
import { renderReport } from "../report/report.ts";
import { thumbnail } from "../report/thumbnail.ts";
import { wordShares } from "../signals/words/frequencies.ts";
import { type Certificate, describeCertificate } from "../trust/certificate.ts";
import type { Outcome } from "../trust/outcome.ts";
import type { Model } from "./model.ts";
import { scoreItems } from "./score-items.ts";
import { type SortOptions, signalsToRead } from "./sorter.ts";

export interface ReportSources {
  /** What was tested on, such as the file's name. */
  readonly subject: string;
  readonly model: Model;
  readonly items: readonly Item[];
  /** One for each item, from `scoreItems` with these options. */
  readonly outcomes: readonly Outcome[];
  readonly options?: SortOptions;
  /** A model that did not learn from unlabelled items, or its outcome for each item. */
  readonly baseline?: Model | readonly Outcome[];
  readonly methods?: readonly ComparedMethod[];
  readonly certificate?: Certificate;
}

// Sorting by the picture alone opens every picture, so the contrasts of a large test rest on a part of it.
const CONTRASTED_ITEMS = 5000;

/** One self-contained HTML page. */
export async function buildReport(sources: ReportSources, context: Context): Promise<string> {
  const { subject, model, items, outcomes, methods, certificate } = sources;
  const signals = signalsToRead(model, sources.options ?? {});
  return renderReport({
    subject,
    method: model.method,
    signals,
    taxonomy: model.taxonomy,
    examples: model.learntFrom.examples,
    outcomes,
    contrasts: await contrast(sources, signals, context),
    weights: (await METHODS[model.method]()).describe?.(model.state),
    words: { examples: model.commonWords, test: wordShares(items) },
    methods,
    certificate: certificate && describeCertificate(certificate),
    thumbnail: (picture) => thumbnail(context.runtime, picture),
  });
}

async function contrast(sources: ReportSources, read: readonly Signal[], context: Context): Promise<Contrasts> {
  const { model, baseline, options } = sources;
  const items = spread(sources.items, CONTRASTED_ITEMS);
  const by = async (signals: readonly Signal[]): Promise<Outcome[] | undefined> => {
    if (signals.length === 0 || signals.length === read.length || !read.includes(signals[0])) return undefined;
    // Some methods cannot read a signal on its own.
    return scoreItems(model, items, { signals, thorough: options?.thorough }, context).catch((error) => {
      if (isInputError(error)) return undefined;
      throw error;
    });
  };
  const words = await by(["words"]);
  const pictured = read.includes("picture") && items.some(({ picture }) => picture);
  const text = read.filter((signal) => signal !== "picture");
  return {
    items,
    outcomes: spread(sources.outcomes, CONTRASTED_ITEMS),
    words,
    picture: pictured ? await by(["picture"]) : undefined,
    text: pictured ? (text.includes("meaning") ? await by(text) : words) : undefined,
    baseline:
      baseline &&
      ("method" in baseline
        ? await scoreItems(baseline, items, options ?? {}, context)
        : spread(baseline, CONTRASTED_ITEMS)),
  };
}
