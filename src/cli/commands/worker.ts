import type { Command } from "commander";
import { addDataOption, type DataFlags } from "../data-option.ts";
import { addRuntimeOptions, count, type RuntimeFlags } from "../options.ts";
import { inTerminal, present } from "../terminal.ts";

export function workerCommand(program: Command): void {
  const command = addDataOption(
    program.command("worker").description("run a collection's jobs, beside any number of other workers"),
  ).option("--concurrency <n>", "batches at once; more help when pictures download slowly (default: 3)", count);
  addRuntimeOptions(command).action(async (flags: DataFlags & RuntimeFlags & { concurrency?: number }) => {
    const { runWorker } = await import("../../worker/worker.ts");
    const onReady = (): void => present(flags, { ready: true }, ["Waiting for work."]);
    await inTerminal(flags, (runtime) => runWorker({ ...flags, ...runtime, onReady }));
  });
}
