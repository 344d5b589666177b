import { InputError } from "../catalog/errors.ts";
import { splitPath, type Taxonomy } from "../catalog/taxonomy.ts";
import { readAnswer } from "./answer.ts";
import type { CategoryField, Cells } from "./layouts/layout.ts";
import { fieldCell } from "./layouts/levels.ts";
import { PATH_SEPARATOR, parts } from "./layouts/paths.ts";
import { MISSING, UNCATEGORISED } from "./missing.ts";
import { CORRECT_CATEGORY, findResultColumns, type ResultColumn } from "./result-columns.ts";
import type { Table } from "./tables/table.ts";

/** The labels of a product's rows, the primary one first. */
export type LabelReader = (rows: readonly Cells[], row: number) => readonly string[] | undefined;

const REMEMBERED_CELLS = 50_000;

function deepestFirst(labels: readonly string[], taxonomy: Taxonomy | undefined): string[] {
  const depth = (label: string): number => (taxonomy?.matches(label)[0]?.names ?? splitPath(label)).length;
  return [...new Set(labels)].filter(depth).sort((a, b) => depth(b) - depth(a));
}

export function labelReader(field: CategoryField, taxonomy: Taxonomy | undefined): LabelReader {
  const known = new Map<string, readonly string[]>();
  function inCell(cell: string): readonly string[] {
    let labels = known.get(cell);
    if (!labels) {
      // A copy, because a slice would keep its whole chunk of the file in memory.
      const copy = structuredClone(cell);
      const text = copy.trim();
      const missing = MISSING.test(text) && !taxonomy?.matches(text).length;
      const paths = missing ? [] : field.split(text, taxonomy).filter((path) => !UNCATEGORISED.test(path));
      labels = deepestFirst(paths, taxonomy);
      if (known.size === REMEMBERED_CELLS) known.clear();
      known.set(copy, labels);
    }
    return labels;
  }
  return (rows) => {
    let labels: readonly string[] | undefined;
    for (let r = 0; r < rows.length; r++) {
      const cell = fieldCell(field, rows[r]);
      if (cell === "" || (r > 0 && cell === fieldCell(field, rows[0]))) continue;
      const found = inCell(cell);
      if (found.length > 0) labels = labels ? [...new Set([...labels, ...found])] : found;
    }
    return labels;
  };
}

/** In a sorted file, an item that is `kept` and has no label got its category from a person's answer in a sheet. */
export function withKeptAnswers(
  readLabels: LabelReader | undefined,
  header: Cells,
  taxonomy: Taxonomy | undefined,
): LabelReader | undefined {
  const results = findResultColumns(header);
  if (!results.has("status")) return readLabels;
  const cell = (cells: Cells, column: ResultColumn): string => cells[results.get(column) ?? -1]?.trim() ?? "";
  const known = (label: string): boolean => !taxonomy || taxonomy.exactMatches(label).length > 0;
  return (rows, row) => {
    const labels = readLabels?.(rows, row);
    const [cells] = rows;
    if (labels || cell(cells, "status").toLowerCase() !== "kept") return labels;
    const id = cell(cells, "predicted_category_id");
    const primary = taxonomy && id && known(id) ? id : cell(cells, "predicted_category");
    const others = parts(cell(cells, "other_categories"), PATH_SEPARATOR);
    // An answer in another taxonomy says nothing about this one.
    return primary && known(primary) ? [primary, ...others.filter(known)] : undefined;
  };
}

/** Reads what a person wrote beside our guess, where "ok" means that guess and "no" is no label. */
export function answerReader(
  { name: file, header }: Table,
  index: number,
  taxonomy: Taxonomy | undefined,
): LabelReader {
  const results = findResultColumns(header);
  return (rows, row) => {
    const cells = rows.find((candidate) => candidate[index].trim() !== "");
    if (!cells) return undefined;
    const answer = readAnswer(cells[index], taxonomy);
    if (answer.kind === "labels") return deepestFirst(answer.labels, taxonomy);
    if (answer.kind === "blank" || answer.kind === "disagrees") return undefined;
    const id = cells[results.get("predicted_category_id") ?? -1]?.trim();
    const guess = id && taxonomy?.exactMatches(id).length ? id : cells[results.get("predicted_category") ?? -1]?.trim();
    if (answer.kind === "agrees" && guess) return [guess];
    throw new InputError(
      `"${cells[index].trim()}" in ${CORRECT_CATEGORY} names no category. Write the right one, or nothing.`,
      { file, row },
    );
  };
}
