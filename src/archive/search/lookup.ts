import { ID_SCOPE, idTerm } from "../index/analyse.ts";
import { LANGUAGES } from "../text/languages.ts";
import type { Clause } from "../text/query.ts";
import { codeParts, isCode, type Phrase, TITLE } from "../text/terms.ts";
import type { Cursor } from "./cursor.ts";
import { countShown, type View } from "./view.ts";

/** Items that match a clause in one way. */
export interface Posting {
  readonly keys: Int32Array;
  /** From 0 to 1. */
  readonly strength: number;
  readonly inTitle: boolean;
}

export interface Lookup {
  readonly clause: Clause;
  /** The strongest first. */
  readonly postings: readonly Posting[];
  /** The words to highlight. */
  readonly words: readonly string[];
  readonly correction?: string;
}

const OUTSIDE_TITLE = 0.6;
const OTHER_FORM = 0.85;
const CORRECTED = 0.7;
const MIN_ID = 5;

/** Looks a clause up as written and in its other forms. A word that no visible item has is corrected. */
export async function lookUp(view: View, clause: Clause, cursor: Cursor): Promise<Lookup> {
  const { vocabulary } = view.index;
  const { words, exact, excluded } = clause;
  const [word] = words;
  const single = words.length === 1 && !exact;
  // `iphone12` is also written `iphone 12`.
  const forms = !single ? [] : isCode(word) ? [codeParts(word)] : vocabulary.forms(word).map((form) => [form]);
  const postings = await postingsOf(view, clause, [
    { phrases: [words], strength: 1 },
    { phrases: forms.filter((form) => form[0] !== word), strength: OTHER_FORM },
  ]);
  const written = { clause, postings, words: [...words, ...forms.flat()] };
  if (!single || excluded || isCode(word)) return written;
  if (cursor.freeze(() => Number(isShown(view, postings)))) return written;

  const otherLanguages = vocabulary.forms(word, LANGUAGES.slice(0, 2));
  const slips = vocabulary.corrections(word);
  // Whoever types "computer" does not mean "commuter".
  const mistyped = slips.flat().length > 0 && !(await view.index.isRealWord(word));
  for (const guesses of [otherLanguages, ...(mistyped ? slips : [])]) {
    const shown: [word: string, count: number][] = [];
    for (const guess of guesses) {
      const found = await postingsOf(view, clause, [{ phrases: [[guess]], strength: 1 }]);
      const count = found.reduce((sum, { keys }) => sum + countShown(view, keys), 0);
      if (count > 0) shown.push([guess, count]);
    }
    if (shown.length === 0) continue;
    const [[used]] = shown.sort((a, b) => b[1] - a[1]);
    const usedForms = [...new Set([used, ...vocabulary.forms(used), ...shown.map(([guess]) => guess)])];
    const isForm = guesses === otherLanguages;
    const corrected = await postingsOf(view, clause, [
      { phrases: [[used]], strength: isForm ? OTHER_FORM : CORRECTED },
      { phrases: usedForms.slice(1).map((form) => [form]), strength: CORRECTED * OTHER_FORM },
    ]);
    return { clause, postings: corrected, words: usedForms, correction: isForm ? undefined : used };
  }
  return written;
}

function isShown({ shown }: View, postings: readonly Posting[]): boolean {
  return postings.some(({ keys }) => keys.some((key) => shown[key] === 1));
}

export async function postingsOf(
  { index, scopes }: View,
  { scope }: Pick<Clause, "scope">,
  spellings: readonly { phrases: readonly Phrase[]; strength: number }[],
): Promise<Posting[]> {
  const ways = spellings.flatMap(({ phrases, strength }) => {
    const within = (some: readonly string[]): Phrase[] =>
      some.flatMap((one) => phrases.map((phrase) => inScope(one, phrase)));
    if (scope !== undefined) return [{ phrases: within([scope]), strength, inTitle: false }];
    // A short number is more often a size or a year than a reference.
    const mayBeId = phrases.some(([word]) => word.length >= MIN_ID && isCode(word));
    return [
      { phrases: within([TITLE]), strength, inTitle: true },
      { phrases: within(mayBeId ? [...scopes, ID_SCOPE] : scopes), strength: strength * OUTSIDE_TITLE, inTitle: false },
    ];
  });
  const lists = await index.postings.find(ways.map(({ phrases }) => phrases));
  return ways
    .map(({ strength, inTitle }, at) => ({ keys: lists[at], strength, inTitle }))
    .sort((a, b) => b.strength - a.strength);
}

function inScope(scope: string, phrase: Phrase): Phrase {
  return scope === ID_SCOPE ? [idTerm(phrase.join(""))] : phrase.map((word) => scope + word);
}
