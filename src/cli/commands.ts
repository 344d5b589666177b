import type { Command } from "commander";
import { inspectCommand } from "./commands/inspect.ts";

/** In the order of `--help`. A command's file imports its task only when it runs, which keeps start-up quick. */
export const commands: readonly ((program: Command) => void)[] = [inspectCommand];
