import type { SparseMatrix } from "../../learn/matrix.ts";
import { sparseRows } from "../../learn/sparse-rows.ts";

/** The distinct unigrams and bigrams of a text's words. */
function termsOf(words: readonly string[]): Set<string> {
  const terms = new Set(words);
  for (let at = 1; at < words.length; at++) terms.add(`${words[at - 1]} ${words[at]}`);
  return terms;
}

/** At most `limit` terms: those that most texts hold, and among equals those of the earlier texts. */
export function commonestTerms(texts: readonly (readonly string[])[], limit: number): string[] {
  const counts = new Map<string, number>();
  for (const words of texts) for (const term of termsOf(words)) counts.set(term, (counts.get(term) ?? 0) + 1);
  if (counts.size <= limit) return [...counts.keys()];
  return [...counts]
    .sort((a, b) => b[1] - a[1])
    .slice(0, limit)
    .map(([term]) => term);
}

/** Kannan et al., section III-B2: a 1 for each term that a text holds. */
export function booleanRows(texts: readonly (readonly string[])[], columns: ReadonlyMap<string, number>): SparseMatrix {
  return sparseRows(texts.length, columns.size, (row, add) => {
    for (const term of termsOf(texts[row])) {
      const column = columns.get(term);
      if (column !== undefined) add(column, 1);
    }
  });
}

export function columnsOf(terms: readonly string[]): Map<string, number> {
  return new Map(terms.map((term, column) => [term, column]));
}
