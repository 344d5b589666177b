import type { Command } from "commander";
import { exactPercent, listed, percent } from "../../catalog/figures.ts";
import { SIGNALS } from "../../catalog/item.ts";
import type { TrainOptions } from "../../tasks/train.ts";
import { addLearnOptions } from "../learn-options.ts";
import { addRuntimeOptions, type RuntimeFlags, repeated, share } from "../options.ts";
import { addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { signalList } from "../sort-options.ts";
import { inTerminal, present } from "../terminal.ts";

type Flags = ReadFlags & RuntimeFlags & TrainOptions & { readonly examples?: readonly string[] };

export function trainCommand(program: Command): void {
  const command = program
    .command("train")
    .description("learn a model from examples, category names or pages, and save it")
    .argument("[examples...]", "catalogues with labels")
    .requiredOption("-o, --output <model>", "the model file to write")
    .option("--examples <file>", "the same as an argument (repeatable)", repeated)
    .option("--signals <list>", `learn only from these of ${SIGNALS.join(",")}`, signalList)
    .option("--precision <share>", "the precision that suggested aims at (default: 0.95)", share);
  addRuntimeOptions(addReadOptions(addLearnOptions(command), { ignoreLabels: false })).action(
    async (examples: string[], flags: Flags) => {
      const [{ train }, { describeModel }] = await Promise.all([
        import("../../tasks/train.ts"),
        import("../sorting-summary.ts"),
      ]);
      const { model: _model, ...summary } = await inTerminal(flags, (runtime) =>
        train([...examples, ...(flags.examples ?? [])], { ...flags, ...runtime, ...readOptions(flags) }),
      );
      const { estimatedSuggested, precision } = summary;
      present(flags, summary, [
        ...describeModel(summary),
        ...(estimatedSuggested === null
          ? []
          : [
              `About ${percent(estimatedSuggested, 0)} of such items would be suggested at ${exactPercent(precision)} precision.`,
            ]),
        `It reads ${listed(summary.signals)}.`,
        ...summary.notes,
        `Wrote ${flags.output}. Next: shelfmark classify ITEMS --model ${flags.output} -o sorted.csv`,
      ]);
    },
  );
}
