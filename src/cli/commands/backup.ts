import type { Command } from "commander";
import { counted } from "../../catalog/figures.ts";
import { addDataOption, type DataFlags } from "../data-option.ts";
import type { RuntimeFlags } from "../options.ts";
import { inTerminal, present } from "../terminal.ts";

export function backupCommand(program: Command): void {
  addDataOption(program.command("backup").description("save a whole collection in one file; safe while it is served"))
    .requiredOption("-o, --output <file>", "the backup")
    .option("--json", "print one JSON value in place of the summary")
    .action(async (flags: DataFlags & RuntimeFlags & { output: string }) => {
      const { backup } = await import("../../worker/tasks.ts");
      const saved = await inTerminal(flags, (runtime) => backup(flags.output, { ...flags, ...runtime }));
      const summary = [
        `Saved ${counted(saved.items, "item")} and ${counted(saved.files, "file")}. Pictures that were not uploaded stay where they are.`,
      ];
      present(flags, saved, summary, flags.output === "-");
    });
}
