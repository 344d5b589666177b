import { type Command, InvalidArgumentError, Option } from "commander";
import type { TrainSettings } from "../methods/method.ts";
import { atLeast } from "./options.ts";

export type PaperFlags = Pick<TrainSettings, "features" | "pairs" | "beta" | "gamma">;

function pairCount(text: string): number | "auto" {
  if (text === "auto") return text;
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number, or auto.");
  return Number(text);
}

/** The settings of the papers' methods. */
export function addPaperOptions(command: Command): Command {
  const features = "what the papers' methods read: n-grams and GIST, or the encoders' vectors (default: paper)";
  return command
    .addOption(new Option("--features <kind>", features).choices(["paper", "encoders"]))
    .option("--pairs <n>", "cdpf: how many confused pairs get a picture classifier, or auto (default: 50)", pairCount)
    .option("--beta <weight>", "rocchio: the weight of a category's own documents (default: 1)", atLeast(0))
    .option("--gamma <weight>", "rocchio: the weight of the other documents (default: 0)", atLeast(0));
}
