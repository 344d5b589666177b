import type { Command } from "commander";
import { addReadOptions, type ReadFlags, readOptions } from "../read-options.ts";
import { addTaxonomyOptions, type TaxonomyFlags } from "../taxonomy-options.ts";
import { present } from "../terminal.ts";

type Flags = ReadFlags & TaxonomyFlags & { readonly json?: boolean };

export function inspectCommand(program: Command): void {
  const command = program
    .command("inspect")
    .description("show what was understood of a catalogue, photo, taxonomy or model")
    .argument("<file>", "a file, a folder of photos, or - for a catalogue on standard input")
    // Without --taxonomy, --depth and --branch are about the file itself.
    .hook("preAction", (self) => {
      const { taxonomy, depth, branch } = self.opts<Flags>();
      if (!taxonomy && (depth || branch)) self.setOptionValue("taxonomy", self.args[0]);
    });
  addTaxonomyOptions(addReadOptions(command))
    .option("--json", "print one JSON value in place of the summary")
    .action(async (file: string, flags: Flags) => {
      const [{ inspect }, { describeInspection }] = await Promise.all([
        import("../../tasks/inspect.ts"),
        import("../inspection.ts"),
      ]);
      const inspection = await inspect(file, { ...flags, ...readOptions(flags) });
      present(flags, inspection, flags.json ? [] : describeInspection(inspection));
    });
}
