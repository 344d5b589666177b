import type { Command } from "commander";
import { number, percent } from "../../catalog/figures.ts";
import type { EvaluateOptions, EvaluateSummary } from "../../tasks/evaluate.ts";
import { addEncoderOptions } from "../learn-options.ts";
import { addRuntimeOptions, type RuntimeFlags } from "../options.ts";
import { addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { addSortOptions } from "../sort-options.ts";
import { inTerminal, present } from "../terminal.ts";

type Flags = ReadFlags & RuntimeFlags & EvaluateOptions;

const WEAKEST = 10;

export function evaluateCommand(program: Command): void {
  const command = program
    .command("evaluate")
    .description("score a model on items whose categories are known")
    .argument("<test>", "a catalogue with labels that the model has not learnt from")
    .requiredOption("--model <file>", "the output of train")
    .option("--report <file>", "also write an HTML report")
    .option("--certificate <file>", "put this output of certify into the report")
    .option("--baseline <model>", "a model trained without --unlabelled: the report shows what self-training corrected")
    .option("--all-categories", `list every category, not only the ${WEAKEST} with most mistakes`);
  addRuntimeOptions(addReadOptions(addEncoderOptions(addSortOptions(command)), { ignoreLabels: false })).action(
    async (test: string, flags: Flags & { allCategories?: boolean }) => {
      const { evaluate } = await import("../../tasks/evaluate.ts");
      const summary = await inTerminal(flags, (runtime) =>
        evaluate(test, { ...flags, ...runtime, ...readOptions(flags) }),
      );
      present(flags, summary, summarise(summary, flags.allCategories));
    },
  );
}

function summarise(summary: EvaluateSummary, all = false): string[] {
  const { items, suggested, levels, categories } = summary;
  const line = (cells: readonly string[], name: string): string =>
    `${cells.map((cell) => cell.padStart(10)).join("")}  ${name}`;
  const scores = (count: number, shares: readonly number[], name: string): string =>
    line([number(count), ...shares.map((share) => percent(share))], name);
  const weakest = categories
    .filter((category) => category.right < category.items)
    .sort((a, b) => b.items - b.right - (a.items - a.right))
    .slice(0, WEAKEST);
  return [
    ...summary.notes,
    `${percent(summary.accuracy)} of ${number(items)} items got their category.`,
    ...levels.slice(0, -1).map(({ level, accuracy }) => `${percent(accuracy)} are right down to level ${level}.`),
    suggested.coverage > 0
      ? `${percent(suggested.coverage)} are suggested, and ${percent(suggested.precision)} of those are right.`
      : "None is suggested.",
    `In hindsight, a threshold keeps ${percent(summary.coverageAt95)} at 95% precision, and ` +
      `${percent(summary.coverageAt90)} at 90% (recall ${percent(summary.recallAt90)}).`,
    "",
    line(["items", "precision", "recall", "F1"], ""),
    scores(items, [summary.microPrecision, summary.microRecall, summary.microF1], "micro average"),
    scores(items, [summary.macroPrecision, summary.macroRecall, summary.macroF1], "macro average"),
    ...(all ? categories : weakest).map((one) => scores(one.items, [one.precision, one.recall, one.f1], one.category)),
    ...(all || weakest.length === categories.length
      ? []
      : ["Those have most mistakes; --all-categories lists the rest."]),
    ...(summary.report ? [`The report is in ${summary.report}.`] : []),
  ];
}
