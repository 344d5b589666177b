import { InputError, type Place } from "../catalog/errors.ts";
import { type Candidate, REVIEW_REASONS, type Result, STATUSES } from "../catalog/result.ts";
import { type Category, looseCategory, type Taxonomy } from "../catalog/taxonomy.ts";
import { PATH_SEPARATOR, parts } from "./layouts/paths.ts";

/** The column that a person fills in, in an audit or a file to label. */
export const CORRECT_CATEGORY = "correct_category";

export const RESULT_COLUMNS = [
  "predicted_category",
  "predicted_category_id",
  "confidence",
  "status",
  "review_reason",
  "alternatives",
  "other_categories",
  "explanation",
  "safe_category",
] as const;
export type ResultColumn = (typeof RESULT_COLUMNS)[number];

/** A result as a sorted file holds it. */
export interface SortedResult extends Result {
  readonly safeCategory?: Category;
  /** An explanation that was read from a sorted file. */
  readonly explanationText?: string;
}

const LEAST_ALTERNATIVE = 0.02;
const MOST_ALTERNATIVES = 3;
const NONE: readonly never[] = [];

/** Prints shares with a fixed number of decimals, each distinct one only once. */
function shares(decimals: number): (share: number) => string {
  const steps = 10 ** decimals;
  const printed = new Array<string | undefined>(steps + 1).fill(undefined);
  return (share) => {
    const step = Math.round(share * steps);
    printed[step] ??= (step / steps).toFixed(decimals);
    return printed[step];
  };
}
const fine = shares(4);
const coarse = shares(2);

function alternatives(candidates: readonly Candidate[]): string {
  let text = "";
  for (let i = 0; i < candidates.length && i < MOST_ALTERNATIVES; i++) {
    const { category, confidence } = candidates[i];
    if (confidence >= LEAST_ALTERNATIVE) text += `${text && PATH_SEPARATOR}${category.path} (${coarse(confidence)})`;
  }
  return text;
}

function explanation({ explanation: why, explanationText, alternatives: [runnerUp] }: SortedResult): string {
  if (!why) return explanationText ?? "";
  const words = why.words.length > 0 && `words: ${why.words.join(", ")}`;
  const signal = !(words && why.decidedBy === "words") && why.decidedBy;
  return [signal, words, runnerUp && `runner-up: ${runnerUp.category.path}`].filter(Boolean).join("; ");
}

export function resultCell(result: SortedResult, column: ResultColumn): string {
  switch (column) {
    case "predicted_category":
      return result.category?.path ?? "";
    case "predicted_category_id":
      return result.category?.id ?? "";
    case "confidence":
      return fine(result.confidence);
    case "status":
      return result.status;
    case "review_reason":
      return result.reviewReason ?? "";
    case "alternatives":
      return alternatives(result.alternatives);
    case "other_categories":
      return result.otherCategories.map(({ path }) => path).join(PATH_SEPARATOR);
    case "explanation":
      return explanation(result);
    case "safe_category":
      return result.safeCategory?.path ?? "";
  }
}

/**
 * Where a header has our result columns. They follow `predicted_category`, so a shop's own `status` before it is not
 * one of them.
 */
export function findResultColumns(header: readonly string[]): Map<ResultColumn, number> {
  const names = header.map((name) => name.trim().toLowerCase().replaceAll(" ", "_"));
  const start = names.lastIndexOf("predicted_category");
  if (start < 0) return new Map();
  return new Map(RESULT_COLUMNS.map((name) => [name, names.indexOf(name, start)] as const).filter(([, at]) => at >= 0));
}

/** Reads results back from the rows of a sorted file. Categories that are not in `taxonomy` have the index -1. */
export function resultParser(
  { name: file, header }: { readonly name: string; readonly header: readonly string[] },
  taxonomy?: Taxonomy,
): (cells: readonly string[], row?: number) => SortedResult {
  const columns = findResultColumns(header);
  if (!columns.has("confidence") || !columns.has("status")) {
    throw new InputError(
      'this is not a sorted file: it needs the columns "predicted_category", "confidence" and "status", in that order. ' +
        'Give the output of "shelfmark classify".',
      { file },
    );
  }
  const known = new Map<string, Category>();
  function category(path: string, id = ""): Category {
    const key = `${id}>${path}`;
    let found = known.get(key);
    if (!found) {
      found = taxonomy?.exactMatches(id || path)[0] ?? { ...looseCategory(path), ...(id && { id }) };
      known.set(key, found);
    }
    return found;
  }
  function candidate(text: string): Candidate[] {
    const [, path, share] = /^(.*) \((\d[.,]\d+)\)$/s.exec(text) ?? [];
    return path ? [{ category: category(path), confidence: Number(share.replace(",", ".")) }] : [];
  }
  return (cells, row) => {
    const cell = (column: ResultColumn): string => cells[columns.get(column) ?? -1]?.trim() ?? "";
    const status = STATUSES.find((name) => name === cell("status").toLowerCase());
    if (!status)
      throw new InputError(`the status "${cell("status")}" is not one of ${STATUSES.join(", ")}.`, { file, row });
    return {
      category: cell("predicted_category")
        ? category(cell("predicted_category"), cell("predicted_category_id"))
        : undefined,
      confidence: parseConfidence(cell("confidence"), { file, row }),
      status,
      reviewReason: REVIEW_REASONS.find((name) => name === cell("review_reason").toLowerCase()),
      alternatives: cell("alternatives")
        .split(/(?<=\d\)) \| /)
        .flatMap(candidate),
      otherCategories: parts(cell("other_categories"), PATH_SEPARATOR).map((path) => category(path)),
      signals: NONE,
      safeCategory: cell("safe_category") ? category(cell("safe_category")) : undefined,
      explanationText: cell("explanation") || undefined,
    };
  };
}

/** A spreadsheet may have saved it with a decimal comma or as a percentage. */
function parseConfidence(cell: string, place: Place): number {
  const value = Number(cell.replace(",", ".").replace("%", "")) / (cell.endsWith("%") ? 100 : 1);
  if (value >= 0 && value <= 1) return value;
  throw new InputError(`the confidence "${cell}" is not a number from 0 to 1.`, place);
}
