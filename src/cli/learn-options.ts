import { type Command, Option } from "commander";
import { METHODS } from "../methods/registry.ts";
import { repeated } from "./options.ts";
import { addPaperOptions } from "./paper-options.ts";
import { addTaxonomyOptions } from "./taxonomy-options.ts";

export function addEncoderOptions(command: Command): Command {
  return command
    .option("--text-encoder <name>", "a BERT sentence encoder on the hub or in a folder (default: by language)")
    .option("--picture-encoder <name>", "a DINOv2 checkpoint on the hub or in a folder, or gist");
}

/** What `train` and `classify` learn from, and how. */
export function addLearnOptions(command: Command): Command {
  addTaxonomyOptions(command)
    .option("--pages <file>", "text about each category, such as the output of mine")
    .option("--unlabelled <file>", "more items to learn from; their labels are ignored (repeatable)", repeated)
    .addOption(new Option("--method <name>", "how to learn (default: cascade)").choices(Object.keys(METHODS)));
  return addEncoderOptions(addPaperOptions(command));
}
