import { splitWords } from "../../signals/words/tokens.ts";
import type { Scorer } from "./scorer.ts";
import { TERM } from "./state.ts";

export interface WordQuestion {
  readonly text: string;
  readonly category: number;
  readonly runnerUp: number;
}

const SHOWN = 3;
/** A word is left out when it counts less than this share of the first. */
const LEAST_SHARE = 0.2;
const READ = 200;

/** Calls `visit` for each word with a function that gives what it adds, alone, to a category's score. */
function scoreEachWord(
  scorer: Scorer,
  words: readonly string[],
  visit: (word: string, adds: (category: number) => number) => void,
): void {
  const batch = { count: words.length, words: words.map((word) => `\0${word}\0`).join("") };
  const adds = (category: number): number =>
    scorer.wordsLength * (scorer.term(TERM.words, category) + scorer.term(TERM.taughtWords, category));
  scorer.with(batch, () => scorer.each(batch, (word) => visit(words[word], adds)));
}

/** The words of a text that put a category furthest ahead of the runner-up, as they are written there. */
export function decisiveWords(scorer: Scorer, { text, category, runnerUp }: WordQuestion): string[] {
  const written = new Map<string, string>();
  for (const word of (text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, READ)) {
    const folded = splitWords(word).join(" ");
    if (folded && !written.has(folded)) written.set(folded, word);
  }
  const leads: [word: string, lead: number][] = [];
  scoreEachWord(scorer, [...written.values()], (word, adds) => leads.push([word, adds(category) - adds(runnerUp)]));
  leads.sort((a, b) => b[1] - a[1]);
  return leads
    .filter(([, lead]) => lead > 0 && lead >= LEAST_SHARE * leads[0][1])
    .slice(0, SHOWN)
    .map(([word]) => word);
}

/** For each category, those of the words that add most to its score. */
export function strongestWords(scorer: Scorer, words: readonly string[], count: number): string[][] {
  const found = Array.from({ length: scorer.categories }, (): [word: string, adds: number][] => []);
  scoreEachWord(scorer, words, (word, adds) => {
    let best = 0;
    for (let category = 1; category < scorer.categories; category++) if (adds(category) > adds(best)) best = category;
    if (adds(best) > 0) found[best].push([word, adds(best)]);
  });
  return found.map((list) =>
    list
      .sort((a, b) => b[1] - a[1])
      .slice(0, count)
      .map(([word]) => word),
  );
}
