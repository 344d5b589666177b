import type { Command } from "commander";
import { number } from "../../catalog/figures.ts";
import { addDataOption, type DataFlags } from "../data-option.ts";
import { addRuntimeOptions, type RuntimeFlags } from "../options.ts";
import { addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { addTaxonomyOptions, type TaxonomyFlags } from "../taxonomy-options.ts";
import { inTerminal, present } from "../terminal.ts";

interface Flags extends DataFlags, ReadFlags, TaxonomyFlags, RuntimeFlags {
  readonly source?: string;
  readonly replace?: boolean;
  readonly sort?: boolean;
}

export function importCommand(program: Command): void {
  const command = program
    .command("import")
    .description("add a catalogue or a folder of photos to a collection, and sort what is new")
    .argument("<file-or-folder>")
    .option(
      "--source <name>",
      "whose items these are; ids are matched within it (default: recognised, or the file's name)",
    )
    .option("--replace", "withdraw the source's items that the file lacks")
    .option("--sort", "sort new items, whatever the collection's preference")
    .option("--no-sort", "leave new items unsorted");
  addRuntimeOptions(addReadOptions(addTaxonomyOptions(addDataOption(command)))).action(
    async (path: string, flags: Flags) => {
      const { importItems } = await import("../../worker/import.ts");
      const result = await inTerminal(flags, (runtime) =>
        importItems(path, { ...flags, ...runtime, ...readOptions(flags), taxonomy: flags.taxonomy }),
      );
      const counts = Object.entries(result.statuses).flatMap(([status, count]) =>
        count > 0 ? `${number(count)} ${status}` : [],
      );
      present(flags, result, [...result.summary, `The collection's items by status: ${counts.join(", ")}.`]);
    },
  );
}
