import { splitWords } from "../signals/words/tokens.ts";
import type { Model } from "./model.ts";

/** Unfamiliar items that share words which the examples and the taxonomy hardly use. */
export interface MissingCategory {
  readonly words: readonly string[];
  readonly items: number;
  readonly titles: readonly string[];
}

const MIN_ITEMS = 4;
const MIN_SHARE = 0.03;
const MAX_GROUPS = 5;
/** A word that more of the examples have is no sign of something new. */
const KNOWN_SHARE = 0.002;

/** `titles` is a sample of the `total` unfamiliar items. */
export function findMissingCategories(titles: readonly string[], total: number, model: Model): MissingCategory[] {
  if (titles.length < MIN_ITEMS) return [];
  const known = new Set([
    ...model.commonWords.filter(([, share]) => share > KNOWN_SHARE).map(([word]) => word),
    ...model.taxonomy.categories.flatMap(({ names }) => splitWords(names.at(-1) ?? "")),
  ]);
  const isNew = (word: string): boolean => !known.has(word) && /^\p{L}{3,}$|^\p{Script=Han}$/u.test(word);
  let left = [...new Set(titles)].map((title) => ({ title, words: new Set(splitWords(title).filter(isNew)) }));
  const groups: MissingCategory[] = [];
  while (groups.length < MAX_GROUPS) {
    const [word, count] = commonest(left)[0] ?? ["", 0];
    if (count < Math.max(MIN_ITEMS, MIN_SHARE * titles.length)) break;
    const members = left.filter(({ words }) => words.has(word));
    left = left.filter(({ words }) => !words.has(word));
    const shared = commonest(members).filter(([, uses]) => uses >= count / 2);
    groups.push({
      words: shared.slice(0, 3).map(([one]) => one),
      items: Math.round((count * total) / titles.length),
      titles: members.slice(0, 3).map(({ title }) => title),
    });
  }
  return groups;
}

function commonest(items: readonly { readonly words: ReadonlySet<string> }[]): [word: string, count: number][] {
  const counts = new Map<string, number>();
  for (const { words } of items) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
