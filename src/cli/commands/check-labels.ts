import type { Command } from "commander";
import { counted, number } from "../../catalog/figures.ts";
import { SIGNALS } from "../../catalog/item.ts";
import type { CheckLabelsOptions } from "../../tasks/check-labels.ts";
import { addEncoderOptions } from "../learn-options.ts";
import { addRuntimeOptions, type RuntimeFlags } from "../options.ts";
import { addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { signalList } from "../sort-options.ts";
import { addTaxonomyOptions } from "../taxonomy-options.ts";
import { inTerminal, present } from "../terminal.ts";

const SHOWN = 5;

export function checkLabelsCommand(program: Command): void {
  const command = program
    .command("check-labels")
    .description("rank the labels that are probably wrong, each with a likelier category")
    .argument("<examples>", "a catalogue with labels")
    .option("-o, --output <file>", "the doubtful rows, the most doubtful first (default: CSV on standard output)")
    .option("--signals <list>", `read only these of ${SIGNALS.join(",")}`, signalList);
  addRuntimeOptions(addReadOptions(addEncoderOptions(addTaxonomyOptions(command)), { ignoreLabels: false })).action(
    async (examples: string, flags: ReadFlags & RuntimeFlags & CheckLabelsOptions) => {
      const { checkLabels } = await import("../../tasks/check-labels.ts");
      const output = flags.output ?? (flags.json ? undefined : "-");
      const summary = await inTerminal(flags, (runtime) =>
        checkLabels(examples, { ...flags, ...runtime, ...readOptions(flags), output }),
      );
      const doubtful = summary.doubtful.map(({ item, row, likelier, confidence, labelConfidence }) => ({
        row,
        id: item.id,
        title: item.title,
        label: item.labels?.[0],
        likelierCategory: likelier.path,
        confidence,
        labelConfidence,
      }));
      const lines = [
        ...summary.notes,
        `Of ${counted(summary.examples, "label")}, the others speak against ${number(doubtful.length)}.`,
        ...doubtful
          .slice(0, SHOWN)
          .map(
            ({ row, title, label, likelierCategory }) =>
              `  row ${row}, "${title}": ${label}, or rather ${likelierCategory}?`,
          ),
        ...(doubtful.length > 0
          ? ["Next: check them from the top, and stop where the labels turn out to be right."]
          : []),
      ];
      present(flags, { ...summary, doubtful }, lines, output === "-");
    },
  );
}
