import type { Item, Signal } from "../catalog/item.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";
import { ownColumns } from "../formats/sorted.ts";
import { outputFormat, writeTable } from "../formats/tables/table-writer.ts";
import { checkOutput } from "../io/atomic-file.ts";
import { type RuntimeOptions, withRuntime } from "../io/runtime.ts";
import { type EncoderOptions, openFeatures } from "../signals/open-features.ts";
import { type DoubtfulLabel, findDoubtfulLabels } from "./doubtful-labels.ts";
import { type Input, openInput, pictureFolders, rereadable } from "./input.ts";
import { type MaterialOptions, readMaterial } from "./material.ts";

export interface CheckLabelsOptions
  extends RuntimeOptions,
    EncoderOptions,
    Omit<MaterialOptions, "ignoreLabels" | "pages"> {
  readonly signals?: readonly Signal[];
  /** A file, or `-` for standard output. */
  readonly output?: string;
}

export interface CheckLabelsSummary {
  readonly examples: number;
  /** The most doubtful first. */
  readonly doubtful: readonly (Omit<DoubtfulLabel, "example"> & { readonly item: Item; readonly row: number })[];
  readonly notes: readonly string[];
}

const COLUMNS = ["likelier_category", "likelier_confidence", "label_confidence"];

/** Ranks the labels that are probably wrong, each with a likelier category. */
export async function checkLabels(given: Input, options: CheckLabelsOptions = {}): Promise<CheckLabelsSummary> {
  const { output } = options;
  outputFormat(output);
  await checkOutput(output, [given, options.taxonomy]);
  const input = await rereadable(given);
  return withRuntime(options, async (started) => {
    const { set, opened, notes } = await readMaterial({ examples: [input] }, options, started);
    const runtime = { ...started, pictureFolders: pictureFolders(opened) };
    const found = await findDoubtfulLabels(set, { runtime, features: openFeatures(runtime, options) }, options.signals);
    const doubtful = found.map(({ example, ...doubt }) => {
      const item = set.examples[example].item as CatalogueItem;
      return { ...doubt, item, row: item.row };
    });
    if (output !== undefined) {
      const catalogue = await openInput(input, { ...options, taxonomy: undefined, ignoreLabels: true });
      const own = ownColumns(catalogue.header);
      const cells = new Map<number, string[]>(doubtful.map(({ row }) => [row, []]));
      for await (const batch of catalogue.batches()) {
        for (const { row, rows } of batch) cells.get(row)?.push(...own.map((index) => rows[0][index]));
      }
      await writeTable(
        output,
        [...own.map((index) => catalogue.header[index]), ...COLUMNS],
        doubtful.map(({ row, likelier, confidence, labelConfidence }) => [
          ...(cells.get(row) ?? []),
          likelier.path,
          confidence.toFixed(3),
          labelConfidence.toFixed(5),
        ]),
      );
    }
    return { examples: set.examples.length, doubtful, notes };
  });
}
