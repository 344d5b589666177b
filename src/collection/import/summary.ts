import { counted, listed, number } from "../../catalog/figures.ts";
import type { ImportCounts } from "./store-batch.ts";

export interface ImportResult extends ImportCounts {
  /** Several are joined by commas. */
  readonly source: string;
  readonly items: number;
  readonly summary: string[];
}

export function summarise(
  counts: ImportCounts,
  items: number,
  sources: readonly string[],
  notes: readonly string[],
): ImportResult {
  const parts = (["new", "changed", "unchanged", "missing"] as const).map((name) => `${number(counts[name])} ${name}`);
  const into = `the source${sources.length > 1 ? "s" : ""} ${listed(sources.map((name) => `"${name}"`))}`;
  const sentences = [
    `Imported ${counted(items, "item")} into ${into}: ${parts.join(", ")}.`,
    counts.missing > 0 &&
      (counts.withdrawn > 0
        ? "The missing items are withdrawn."
        : "The missing items stay. Import with --replace to withdraw them."),
    counts.ownGuesses > 0 &&
      `Not taken as labels, being Shelfmark's own guesses or retired categories: ${counted(counts.ownGuesses, "row")}.`,
    counts.overruled > 0 &&
      `A person's choice stands against the file's new label for ${counted(counts.overruled, "item")}.`,
  ].filter((line) => line !== false);
  return { ...counts, source: sources.join(", "), items, summary: [...sentences, ...notes] };
}
