#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { isInputError } from "../catalog/errors.ts";
import { DiskFullError } from "../io/file-errors.ts";
import { commands } from "./commands.ts";

const FIRST_STEPS = `
To start, from a file's own labels, from a taxonomy's names, or in a browser:
  shelfmark classify offers.csv -o sorted.csv
  shelfmark classify photos/ --taxonomy taxonomy.txt -o sorted.csv
  shelfmark serve`;

const program = new Command("shelfmark")
  .description("Sorts offers and photos into any taxonomy, and says which results are safe to publish.")
  .version(manifest.version)
  .addHelpText("after", FIRST_STEPS)
  .showHelpAfterError("Run it with --help to see the options.")
  .exitOverride();
for (const add of commands) add(program);

// A reader such as `head` may leave early.
process.stdout.on("error", () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof Error && error.name === "AbortError") {
    console.error("Interrupted.");
    process.exitCode = 1;
  } else {
    console.error(isInputError(error) || error instanceof DiskFullError ? error.message : error);
    process.exitCode = isInputError(error) ? 2 : 1;
  }
}
