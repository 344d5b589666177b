import { type Command, InvalidArgumentError } from "commander";
import type { RuntimeOptions } from "../io/runtime.ts";

export interface RuntimeFlags extends Pick<RuntimeOptions, "threads" | "cache" | "allowPrivateHosts"> {
  readonly json?: boolean;
}

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function count(text: string): number {
  if (!/^0*[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number of 1 or more.");
  return Number(text);
}

export function share(text: string): number {
  const value = Number(text);
  if (!(value > 0 && value < 1)) throw new InvalidArgumentError("Give a number between 0 and 1, such as 0.95.");
  return value;
}

export function atLeast(least: number): (text: string) => number {
  return (text) => {
    if (text.trim() && Number.isFinite(Number(text)) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a number of ${least} or more, such as ${least + 0.5}.`);
  };
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function addRuntimeOptions(command: Command): Command {
  return command
    .option("--threads <n>", "worker threads (default: the cores available)", count)
    .option("--no-cache", "use no cached vector or picture")
    .option("--allow-private-hosts", "let picture URLs reach private and loopback addresses")
    .option("--json", "print one JSON value in place of the summary");
}
