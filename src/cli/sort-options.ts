import { type Command, InvalidArgumentError, Option } from "commander";
import { SIGNALS, type Signal } from "../catalog/item.ts";
import { atLeast, share } from "./options.ts";

export function signalList(text: string): Signal[] {
  const names = text
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const signals = SIGNALS.filter((signal) => names.includes(signal));
  if (signals.length > 0 && signals.length === new Set(names).size) return signals;
  throw new InvalidArgumentError(`Give some of ${SIGNALS.join(", ")}, with commas between.`);
}

/** The flags are `SortOptions`, under the same names. */
export function addSortOptions(command: Command): Command {
  const perItem = new Option("--per-item <n>", "give items about this many categories, on average");
  return command
    .option("--precision <share>", "the precision that suggested aims at (default: the model's, or 0.95)", share)
    .option("--signals <list>", `read only these of ${SIGNALS.join(",")}`, signalList)
    .option("--thorough", "read every signal of every item")
    .addOption(perItem.argParser(atLeast(1)).conflicts("threshold"))
    .option("--threshold <score>", "also give an item every other category that scores this much", atLeast(0));
}
