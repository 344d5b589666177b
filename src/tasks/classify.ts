import { resolve } from "node:path";
import { InputError } from "../catalog/errors.ts";
import type { Item } from "../catalog/item.ts";
import type { Result } from "../catalog/result.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";
import type { Previous } from "../formats/previous.ts";
import { type OutputOptions, openSortedOutput, type ResultColumn } from "../formats/sorted.ts";
import type { Source } from "../formats/source.ts";
import { outputFormat } from "../formats/tables/table-writer.ts";
import { checkOutput, refuseOverwrite } from "../io/atomic-file.ts";
import { inOrder } from "../io/in-order.ts";
import { withRuntime } from "../io/runtime.ts";
import { type Input, listInputs, type OpenInput } from "./input.ts";
import type { Model } from "./model.ts";
import { type PreviousFor, prepareSorting } from "./prepare-sorting.ts";
import { checkSortOptions, openSorter, type Sorter, type SortOptions, signalsToRead, trialsFor } from "./sorter.ts";
import { type Counts, Tally } from "./tally.ts";
import { type ModelSummary, summariseModel, type TrainOptions } from "./train.ts";

export interface ClassifyOptions extends Omit<TrainOptions, "signals" | "precision">, SortOptions, OutputOptions {
  /** Labelled items to learn from, besides the catalogue's own labelled rows. */
  readonly examples?: Input | readonly Input[];
  /** A trained model, or its file. Nothing is learnt then, and the catalogue is streamed. */
  readonly model?: Model | string;
  readonly ignoreLabels?: boolean;
  /** An earlier sorted file, whose guesses are not taken for labels when they come back. */
  readonly previous?: Source;
  /** Also writes this many rows, those most worth labelling, to `toLabelFile`. */
  readonly toLabel?: number;
  readonly toLabelFile?: string;
  /** A file, or `-` for standard output. Without it, the summary holds the results. */
  readonly output?: string;
}

export interface ClassifySummary extends Counts {
  readonly format: string;
  readonly columns: OpenInput["columns"];
  readonly model: ModelSummary;
  readonly toLabel?: { readonly file: string; readonly rows: number };
  readonly notes: readonly string[];
  /** Only when there is no `output`. */
  readonly results?: readonly (Result & { readonly item: Item })[];
}

/** The options that only training reads. */
const TEACHING = [
  "examples",
  "taxonomy",
  "depth",
  "branch",
  "pages",
  "unlabelled",
  "method",
  "features",
  "pairs",
  "beta",
  "gamma",
] as const;
const SORTING = "Sorting";
/** Enough to keep every thread busy, and pictures downloading, while the oldest batch is written. */
const BATCHES_A_THREAD = 2;

/** Gives every item of a catalogue a category, a confidence and a status. */
export async function classify(items: Input, options: ClassifyOptions = {}): Promise<ClassifySummary> {
  const { output, toLabel } = options;
  const inputs = [
    items,
    ...listInputs(options.examples),
    ...listInputs(options.unlabelled),
    options.model,
    options.taxonomy,
    options.pages,
  ];
  checkOptions(options);
  if (options.for === "xmp") refuseOverwrite(output, inputs);
  else await checkOutput(output, inputs);
  await checkOutput(options.toLabelFile, [...inputs, options.previous]);
  let reading: Promise<Previous> | undefined;
  const previousFor: PreviousFor = async (taxonomy) => {
    if (options.previous === undefined) return undefined;
    const { readPrevious } = await import("../formats/previous.ts");
    reading ??= readPrevious(options.previous, { ...options, taxonomy });
    return reading;
  };

  const tally = new Tally();
  // Once rows are being written, the steps within a batch say nothing of the time left.
  const onProgress: typeof options.onProgress = (progress) => {
    if (tally.items === 0 || progress.step === SORTING) options.onProgress?.(progress);
  };

  return withRuntime({ ...options, onProgress }, async (runtime) => {
    const { taxonomy, getModel, catalogue, context, notes, answered } = await prepareSorting(
      items,
      options,
      runtime,
      previousFor,
    );
    const previous = await previousFor(taxonomy);
    const sortBatch = async (
      sort: Sorter,
      read: readonly CatalogueItem[],
    ): Promise<[readonly CatalogueItem[], Result[]]> => {
      const cleared = previous?.apply(read, taxonomy);
      const given = cleared?.items ?? read;
      const batch = answered ? given.map((item) => answered(item, catalogue)) : given;
      if (!cleared) return [batch, await sort(batch)];
      const earlier = batch.map(({ labels }, at) => (labels?.length ? undefined : cleared.earlier[at]));
      const fresh = (await sort(batch.filter((_, at) => !earlier[at]))).values();
      return [batch, earlier.map((result) => result ?? (fresh.next().value as Result))];
    };

    const extraColumns: ResultColumn[] = options.explain ? ["explanation"] : [];
    if (options.perItem !== undefined || options.threshold !== undefined) extraColumns.push("other_categories");
    const writing = output !== undefined || options.for === "xmp";
    const writer = writing
      ? await openSortedOutput(catalogue, { ...options, taxonomy, inputs, extraColumns })
      : undefined;
    const sheet = toLabel ? new (await import("./to-label-sheet.ts")).ToLabelSheet(toLabel, options) : undefined;
    const results: (Result & { item: Item })[] = [];
    try {
      const model = await getModel();
      const sort = openSorter(model, options, context);
      for await (const [batch, sorted] of inOrder(
        catalogue.batches(),
        (read) => sortBatch(sort, read),
        BATCHES_A_THREAD * runtime.pool.threads,
      )) {
        runtime.signal?.throwIfAborted();
        tally.add(batch, sorted);
        sheet?.offer(batch, sorted);
        if (writer) await writer.write(batch, sorted);
        else results.push(...sorted.map((result, at) => ({ ...result, item: batch[at] })));
        const share = catalogue.shareRead();
        runtime.progress({ step: SORTING, done: tally.items, total: share && Math.round(tally.items / share) });
      }
      if (tally.items === 0) throw new InputError("there is a header, but no rows.", { file: catalogue.name });
      const picked = await sheet?.write(catalogue, signalsToRead(model, options), context, [...inputs, output]);
      const written = (await writer?.close()) ?? [];
      return {
        ...tally.counts(model, trialsFor(model, options)),
        format: catalogue.format,
        columns: catalogue.columns,
        model: summariseModel(model, options),
        toLabel: picked && { file: picked.file, rows: picked.rows },
        notes: [
          ...new Set([
            ...catalogue.notes,
            ...notes,
            ...(options.model ? [] : model.notes),
            ...written,
            ...(picked?.notes ?? []),
          ]),
        ],
        results: writer ? undefined : results,
      };
    } finally {
      await writer?.abort();
    }
  });
}

function checkOptions(options: ClassifyOptions): void {
  const teaching = TEACHING.find((name) => [options[name] ?? []].flat().length > 0);
  if (options.model !== undefined && teaching) {
    throw new InputError(`--model sorts with a finished model, so --${teaching} would do nothing. Give one of them.`);
  }
  checkSortOptions(options);
  const { output, toLabel, toLabelFile } = options;
  if (options.for === undefined) outputFormat(output);
  if (toLabelFile === undefined) return;
  if (!toLabel) throw new InputError("--to-label-file needs --to-label, which says how many rows to write there.");
  outputFormat(toLabelFile);
  if (output !== undefined && resolve(output) === resolve(toLabelFile)) {
    throw new InputError("the sorted rows go there too. Give --to-label-file another name.", { file: toLabelFile });
  }
}
