import type { Command } from "commander";
import { addDataOption, type DataFlags } from "../data-option.ts";

export function relocateCommand(program: Command): void {
  addDataOption(
    program
      .command("relocate")
      .description("point a collection at a picture folder that has moved")
      .argument("<folder>", "its new place"),
  )
    .option("--source <name>", "whose pictures these are (default: recognised)")
    .action(async (folder: string, flags: DataFlags & { source?: string }) => {
      const { relocate } = await import("../../worker/tasks.ts");
      console.log(`The pictures of "${await relocate(folder, flags)}" are now read from ${folder}.`);
    });
}
