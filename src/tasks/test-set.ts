// What `evaluate` and `compare` both do with a file of test items and a report on it.
import { InputError, type Place } from "../catalog/errors.ts";
import type { CatalogueItem } from "../formats/catalogue.ts";
import { type Inputs, isStandardOutput, type Output, openOutput } from "../io/atomic-file.ts";
import type { OpenInput } from "./input.ts";

/** Opened before the long work, so that a path that cannot be written is known at once. */
export async function openReport(report: string | undefined, inputs: Inputs): Promise<Output | undefined> {
  if (report === undefined) return undefined;
  if (report === "" || isStandardOutput(report)) throw new InputError("Give --report the name of a file.");
  return openOutput(report, inputs);
}

export function placesIn({ name: file }: OpenInput): (item: CatalogueItem) => Place {
  return ({ row }) => ({ file, row });
}

export function nothingToTest({ name: file, notes }: OpenInput): InputError {
  return new InputError(["no row has a category to test against.", ...notes].join(" "), { file });
}
