import type { Archive } from "../archive.ts";
import { factsOf } from "../index/fields.ts";
import { highlight } from "../text/highlight.ts";
import { parseQuery } from "../text/query.ts";
import { wordsOf } from "../text/terms.ts";
import { Cursor } from "./cursor.ts";
import { countValues } from "./facets.ts";
import { matchKeywords } from "./keywords.ts";
import { postingsOf } from "./lookup.ts";
import type { Audience } from "./request.ts";
import { usedCategories, type View, withView } from "./view.ts";

/** Each of them finds something. */
export interface Suggestions {
  /** The query with its last word completed. */
  readonly queries: string[];
  readonly categories: { key: number; path: string }[];
  readonly creators: string[];
}

const MIN_START = 2;
const CANDIDATES = 24;
const MAX_QUERIES = 6;
const MAX_OTHERS = 3;

const creators = new WeakMap<View["keys"], string[]>();

export function suggest(archive: Archive, audience: Audience, typed: string): Promise<Suggestions> {
  return withView(archive.index, audience, (view) => suggestIn(view, typed));
}

async function suggestIn(view: View, typed: string): Promise<Suggestions> {
  const [, before = "", last = ""] = /^(.*?)([\p{L}\p{M}\p{N}]*)$/su.exec(typed) ?? [];
  const start = wordsOf(last).join("");
  if (start.length < MIN_START) return { queries: [], categories: [], creators: [] };
  const whole = ` ${wordsOf(typed).join(" ")}`;
  const fits = (name: string): boolean => ` ${wordsOf(name).join(" ")}`.includes(whole);
  const used = usedCategories(view);
  const names = creators.get(view.keys) ?? countValues(view, view.keys, "creator").map(({ value }) => value);
  creators.set(view.keys, names);
  return {
    queries: /(^|\s)-$|[:"]$/.test(before)
      ? []
      : (await completeWord(view, before, start)).map((word) => before + word),
    categories: view.index.tree.nodes
      .filter(({ key, name }) => used.has(key) && fits(name))
      .sort((a, b) => a.names.length - b.names.length)
      .slice(0, MAX_OTHERS)
      .map(({ key, path }) => ({ key, path })),
    creators: names.filter(fits).slice(0, MAX_OTHERS),
  };
}

/** The words with that start that most often go with the earlier ones, spelt as an item spells them. */
async function completeWord(view: View, before: string, start: string): Promise<string[]> {
  const { collection, vocabulary } = view.index;
  const query = parseQuery(before, (typed) => view.namedScopes.get(typed));
  let fitting = view.shown;
  if (query.clauses.length > 0) {
    fitting = view.scratch.zeros(Uint8Array, view.shown.length);
    for (const key of (await matchKeywords(view, query, new Cursor())).complete) fitting[key] = 1;
  }
  const found: { word: string; count: number; example: number }[] = [];
  for (const word of vocabulary.completions(start, CANDIDATES)) {
    if (vocabulary.isFunctionWord(word)) continue;
    let [count, example] = [0, 0];
    for (const { keys } of await postingsOf(view, {}, [{ phrases: [[word]], strength: 1 }])) {
      for (let at = 0; at < keys.length; at++) if (fitting[keys[at]] === 1 && count++ === 0) example = keys[at];
    }
    if (count > 0) found.push({ word, count, example });
  }
  const chosen = found.sort((a, b) => b.count - a.count || (a.word < b.word ? -1 : 1)).slice(0, MAX_QUERIES);
  if (chosen.length === 0) return [];
  const examples = await collection.db
    .selectFrom("items")
    .select(["title", "description", "facts"])
    .where(
      "key",
      "in",
      chosen.map(({ example }) => example),
    )
    .execute();
  const text = examples.flatMap((item) => [item.title, item.description, ...Object.values(factsOf(item))]).join(" ");
  const spellings = highlight(text, new Set(chosen.map(({ word }) => word))).map((span) =>
    text.slice(...span).toLowerCase(),
  );
  return chosen.map(({ word }) => spellings.find((spelling) => wordsOf(spelling).join("") === word) ?? word);
}
