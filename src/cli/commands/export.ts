import { type Command, InvalidArgumentError } from "commander";
import { STATUSES, type Status } from "../../catalog/result.ts";
import { addDataOption, type DataFlags } from "../data-option.ts";
import type { RuntimeFlags } from "../options.ts";
import { addOutputOptions, type OutputFlags } from "../read-options.ts";
import { inTerminal, present } from "../terminal.ts";

interface Flags extends DataFlags, OutputFlags, RuntimeFlags {
  readonly source?: string;
  readonly status?: Status[];
}

function statusList(text: string): Status[] {
  const names = text.split(",").map((name) => name.trim() as Status);
  if (names.every((name) => STATUSES.includes(name))) return names;
  throw new InvalidArgumentError(`Choose from ${STATUSES.join(", ")}.`);
}

export function exportCommand(program: Command): void {
  addOutputOptions(
    addDataOption(program.command("export").description("write a collection's items with their categories")),
  )
    .option("--source <name>", "only this source's items")
    .option("--status <list>", "only these statuses, such as kept,accepted", statusList)
    .option("--json", "print one JSON value in place of the summary")
    .action(async (flags: Flags) => {
      const { exportCollection } = await import("../../worker/tasks.ts");
      const result = await inTerminal(flags, (runtime) =>
        exportCollection({ ...flags, ...runtime, statuses: flags.status }),
      );
      present(flags, result, result.summary, flags.for !== "xmp" && (!flags.output || flags.output === "-"));
    });
}
