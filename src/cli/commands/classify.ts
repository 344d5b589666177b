import type { Command } from "commander";
import { InputError } from "../../catalog/errors.ts";
import type { ClassifyOptions } from "../../tasks/classify.ts";
import { addLearnOptions } from "../learn-options.ts";
import { addRuntimeOptions, count, type RuntimeFlags, repeated } from "../options.ts";
import { addOutputOptions, addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { addSortOptions } from "../sort-options.ts";
import { inTerminal, present } from "../terminal.ts";

export function classifyCommand(program: Command): void {
  const command = program
    .command("classify")
    .description("give every item a category, a confidence and a status")
    .argument("<items>", "a catalogue, a folder of photos, or - for standard input")
    .option("--examples <file>", "labelled items to learn from, besides the catalogue's own (repeatable)", repeated)
    .option("--model <file>", "sort with the output of train, and learn nothing");
  addSortOptions(addOutputOptions(command))
    .option("--explain", "add a column that says why: the runner-up, and the words or signal that decided")
    .option("--to-label <n>", "also write the n rows most worth labelling, to fill in and give to --examples", count)
    .option("--to-label-file <file>", "where those rows go (default: beside the output, as NAME.to-label.csv)")
    .option("--previous <sorted>", "last run's output: its guesses keep their status and are not taken for labels");
  addRuntimeOptions(addReadOptions(addLearnOptions(command))).action(
    async (items: string, flags: ReadFlags & RuntimeFlags & ClassifyOptions) => {
      const output = flags.output ?? (flags.for === "xmp" ? undefined : "-");
      if (flags.json && output === "-") {
        throw new InputError(
          "--json and the sorted rows would both go to standard output. Give the rows a file with -o.",
        );
      }
      const [{ classify }, { describeSorting }] = await Promise.all([
        import("../../tasks/classify.ts"),
        import("../sorting-summary.ts"),
      ]);
      const summary = await inTerminal(flags, (runtime) =>
        classify(items, { ...flags, ...runtime, ...readOptions(flags), output }),
      );
      present(flags, summary, describeSorting(summary, output === "-" ? undefined : output), output === "-");
    },
  );
}
