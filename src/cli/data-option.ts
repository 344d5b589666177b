import { type Command, Option } from "commander";

export interface DataFlags {
  readonly data?: string;
}

export function addDataOption(command: Command): Command {
  return command.addOption(
    new Option("--data <dir>", "the collection's folder (default: shelfmark-data)").env("SHELFMARK_DATA"),
  );
}
