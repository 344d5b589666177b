import { type Command, InvalidArgumentError, Option } from "commander";
import type { ReadOptions } from "../formats/catalogue.ts";
import type { OutputOptions, Target } from "../formats/sorted.ts";

const COLUMNS = {
  id: "the column that identifies an item",
  title: "the column of titles",
  description: "the column of descriptions",
  image: "the column of picture paths or URLs",
  category: "the column of labels",
  brand: "the column of brands",
  keywords: "the column of tags or keywords",
} as const;
const TARGETS: readonly Target[] = ["shopify", "woocommerce", "magento", "merchant", "xmp"];

export type ReadFlags = Omit<ReadOptions, "columns" | "taxonomy"> & {
  readonly [Role in keyof typeof COLUMNS as `${Role}Column`]?: string;
};
export type OutputFlags = OutputOptions;

function encoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError("Give an encoding such as windows-1252, windows-1251 or shift_jis.");
  }
}

/** Pass `ignoreLabels: false` for a command that has no use for a file without its labels. */
export function addReadOptions(command: Command, { ignoreLabels = true } = {}): Command {
  for (const [role, meaning] of Object.entries(COLUMNS)) command.option(`--${role}-column <name>`, meaning);
  if (ignoreLabels) command.option("--ignore-labels", "read the items as if they had no labels");
  return command
    .option("--images <dir>", "the folder that picture paths start from (default: the catalogue's)")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--encoding <name>", "the encoding of text files that declare none (default: UTF-8)", encoding);
}

export function readOptions(flags: ReadFlags): ReadOptions {
  const roles = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  const named = roles.map((role) => [role, flags[`${role}Column`]]).filter(([, name]) => name !== undefined);
  const { ignoreLabels, images, sheet, encoding } = flags;
  return { columns: Object.fromEntries(named), ignoreLabels, images, sheet, encoding };
}

export function addOutputOptions(command: Command): Command {
  return command
    .option("-o, --output <file>", "a .csv, .tsv, .xlsx or .jsonl file (default: CSV on standard output)")
    .addOption(new Option("--for <system>", "write the file that this system imports").choices(TARGETS))
    .addOption(new Option("--include <status>", "with --for, also write the items in review").choices(["review"]))
    .option("--to-column <name>", "with --for, the column that takes the category");
}
