import type { Command } from "commander";
import { counted } from "../../catalog/figures.ts";
import { addDataOption, type DataFlags } from "../data-option.ts";
import type { RuntimeFlags } from "../options.ts";
import { inTerminal, present } from "../terminal.ts";

export function restoreCommand(program: Command): void {
  addDataOption(program.command("restore").description("make a new collection from a backup").argument("<backup>"))
    .option("--json", "print one JSON value in place of the summary")
    .action(async (file: string, flags: DataFlags & RuntimeFlags) => {
      const { restore } = await import("../../worker/tasks.ts");
      const restored = await inTerminal(flags, (runtime) => restore(file, { ...flags, ...runtime }));
      present(flags, restored, [`Restored ${counted(restored.items, "item")} and ${counted(restored.files, "file")}.`]);
    });
}
