import type { Command } from "commander";
import { number } from "../../catalog/figures.ts";
import type { CompareOptions, Comparison } from "../../tasks/compare.ts";
import { addEncoderOptions } from "../learn-options.ts";
import { addRuntimeOptions, type RuntimeFlags } from "../options.ts";
import { addPaperOptions } from "../paper-options.ts";
import { addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { addTaxonomyOptions } from "../taxonomy-options.ts";
import { inTerminal, present } from "../terminal.ts";

const HEADER = ["method", "accuracy", "text only", "macro F1", "recall at 90%", "coverage at 95%", "seconds"];

export function compareCommand(program: Command): void {
  const command = program
    .command("compare")
    .description("run every method on the same split, and show their scores in one table")
    .argument("<train>", "the examples")
    .argument("<test>", "labelled items to test on; without their labels they are also the unlabelled items")
    .option("--methods <names>", "only these methods, with commas between", (text) =>
      text.split(",").map((name) => name.trim()),
    )
    .option("--report <file>", "also write an HTML report");
  addEncoderOptions(addPaperOptions(command));
  addTaxonomyOptions(command);
  addReadOptions(command, { ignoreLabels: false });
  addRuntimeOptions(command).action(
    async (train: string, test: string, flags: CompareOptions & ReadFlags & RuntimeFlags) => {
      const { compare } = await import("../../tasks/compare.ts");
      const comparison = await inTerminal(flags, (runtime) =>
        compare(train, test, { ...flags, ...readOptions(flags), ...runtime }),
      );
      present(flags, comparison, table(comparison));
    },
  );
}

function table({ methods, notes, report }: Comparison): string[] {
  const percent = (share: number | null): string => (share === null ? "-" : (100 * share).toFixed(1));
  const rows = [
    HEADER,
    ...methods.map((scores) => [
      scores.method,
      ...[scores.accuracy, scores.textOnlyAccuracy, scores.macroF1, scores.recallAt90, scores.coverageAt95].map(
        percent,
      ),
      scores.seconds.toFixed(1),
    ]),
  ];
  const widths = HEADER.map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  const line = (cells: string[]): string =>
    cells.map((cell, at) => (at === 0 ? cell.padEnd(widths[at]) : cell.padStart(widths[at]))).join("  ");
  return [
    ...notes,
    ...rows.map(line),
    "",
    `Percentages of ${number(methods[0].items)} test items. "Recall at 90%" and "coverage at 95%" are at those precisions.`,
    ...(report ? [`The report is in ${report}.`] : []),
  ];
}
