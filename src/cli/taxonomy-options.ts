import { type Command, InvalidArgumentError } from "commander";
import { count, repeated } from "./options.ts";

export interface TaxonomyFlags {
  readonly taxonomy?: string;
  readonly depth?: number;
  readonly branch?: readonly string[];
  readonly language?: string;
}

function languageTag(text: string): string {
  if (!/^[a-z]{2,3}([-_][a-z\d]+)*$/i.test(text)) throw new InvalidArgumentError("Give a tag such as es or pt-BR.");
  return text;
}

export function addTaxonomyOptions(command: Command): Command {
  return command
    .option("--taxonomy <file>", "the categories: one path a line, a table, or a standard as its publisher ships it")
    .option("--depth <n>", "keep only the taxonomy's first n levels", count)
    .option("--branch <category>", "keep only this category and those under it (repeatable)", repeated)
    .option("--language <tag>", "the language of the taxonomy's names (default: the items')", languageTag)
    .hook("preAction", () => {
      const { taxonomy, depth, branch } = command.opts<TaxonomyFlags>();
      if (!taxonomy && (depth || branch))
        command.error("--depth and --branch pick a part of --taxonomy: give that too.");
    });
}
