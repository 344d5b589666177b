import type { SparseMatrix } from "../../learn/matrix.ts";
import { sparseRows } from "../../learn/sparse-rows.ts";
import { splitWords } from "../../signals/words/tokens.ts";

/** The unigrams and bigrams of a text's words. */
function termsOf(words: readonly string[]): string[] {
  return words.concat(words.slice(1).map((word, at) => `${words[at]} ${word}`));
}

/** At most `limit` terms, those that most texts hold and among equals the earlier ones, and the texts' `booleanRows`. */
export function learnTerms(texts: readonly string[], limit: number): { terms: string[]; rows: SparseMatrix } {
  const numbers = new Map<string, number>();
  const counts: number[] = [];
  const lastText: number[] = [];
  const held = texts.map((text, at) => {
    const own: number[] = [];
    for (const term of termsOf(splitWords(text))) {
      let number = numbers.get(term);
      if (number === undefined) {
        number = counts.push(0) - 1;
        numbers.set(term, number);
      }
      if (lastText[number] === at) continue;
      lastText[number] = at;
      counts[number]++;
      own.push(number);
    }
    return Int32Array.from(own);
  });
  const all = [...numbers.keys()];
  const kept = [...all.keys()];
  if (kept.length > limit) kept.sort((a, b) => counts[b] - counts[a]).length = limit;
  const columns = new Int32Array(all.length).fill(-1);
  for (const [column, number] of kept.entries()) columns[number] = column;
  const rows = sparseRows(texts.length, kept.length, (row, add) => {
    for (const number of held[row]) if (columns[number] >= 0) add(columns[number], 1);
  });
  return { terms: kept.map((number) => all[number]), rows };
}

/** Kannan et al., section III-B2: a 1 for each term that a text holds. */
export function booleanRows(texts: readonly (readonly string[])[], columns: ReadonlyMap<string, number>): SparseMatrix {
  return sparseRows(texts.length, columns.size, (row, add) => {
    for (const term of new Set(termsOf(texts[row]))) {
      const column = columns.get(term);
      if (column !== undefined) add(column, 1);
    }
  });
}

export function columnsOf(terms: readonly string[]): Map<string, number> {
  return new Map(terms.map((term, column) => [term, column]));
}
