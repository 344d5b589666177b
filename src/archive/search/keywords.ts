import type { Query } from "../text/query.ts";
import { isCode } from "../text/terms.ts";
import type { Cursor } from "./cursor.ts";
import { type Lookup, lookUp } from "./lookup.ts";
import { countShown, type View } from "./view.ts";

/** How each visible item matches a query's words. The arrays are indexed by key. */
export interface KeywordMatch {
  /** BM25 for words that occur once, as a share of what an item with all of them in a title of usual length gets. */
  readonly score: Float32Array;
  /** The share of the query that the item has, with rare words counting more. */
  readonly coverage: Float32Array;
  /** The items that have every word. */
  readonly complete: Int32Array;
  /** The items that are not ruled out by a phrase, a code, a field or an exclusion. */
  eligible(): Int32Array;
  /** The eligible items that have at least this share of the query. */
  covering(share: number): Int32Array;
  /** How many words and phrases there are to match. */
  readonly wanted: number;
  readonly words: ReadonlySet<string>;
  readonly corrections: { typed: string; used: string }[];
}

const USUAL_TITLE = 10;
const FUNCTION_WORD_WEIGHT = 0.2;
const MIN_BINDING_CODE = 3;
const RULED_OUT = 255;

/** BM25's length term, with k1 = 1.2 and b = 0.5. */
const BY_LENGTH = Float32Array.from({ length: 256 }, (_, words) => 2.2 / (1.6 + (0.6 * words) / USUAL_TITLE));

/** Nothing is close enough to a phrase, a code or a field's value: an item has it or is not found. */
function isBinding({ clause: { words, exact, scope } }: Lookup): boolean {
  return exact || scope !== undefined || (isCode(words[0]) && words[0].length >= MIN_BINDING_CODE);
}

export async function matchKeywords(view: View, { clauses }: Query, cursor: Cursor): Promise<KeywordMatch> {
  const lookups: Lookup[] = [];
  const isFiller = ({ words, exact, excluded, scope }: Lookup["clause"]): boolean =>
    !exact && !excluded && scope === undefined && view.index.vocabulary.isFunctionWord(words[0]);
  const hasContent = clauses.some((clause) => !clause.excluded && !isFiller(clause));
  for (const clause of clauses) {
    lookups.push(await lookUp(view, hasContent && isFiller(clause) ? { ...clause, exact: true } : clause, cursor));
  }
  const fillers = lookups.filter((_, at) => hasContent && isFiller(clauses[at]));
  const wanted = lookups.filter((lookup) => !lookup.clause.excluded && !fillers.includes(lookup));
  const binding = wanted.filter(isBinding);
  const weights = wanted.map(({ postings }) =>
    cursor.freeze(() => {
      const having = Math.min(
        view.keys.length,
        postings.reduce((sum, { keys }) => sum + countShown(view, keys), 0),
      );
      return Number(Math.log(1 + (view.keys.length + 1) / (having + 0.5)).toFixed(2));
    }),
  );
  const whole = weights.reduce((sum, weight) => sum + weight, 0);

  const tally = new Tally(view);
  for (const [at, lookup] of wanted.entries()) tally.add(lookup, weights[at] / whole, binding.includes(lookup));
  for (const filler of fillers) tally.lift(filler, FUNCTION_WORD_WEIGHT / whole);
  for (const lookup of lookups) if (lookup.clause.excluded) tally.ruleOut(lookup);

  const { bound, matched } = tally;
  const eligible = (): Int32Array => {
    if (binding.length > 0) return having(view, tally.touched(), bound, binding.length);
    return lookups.some(({ clause }) => clause.excluded) ? having(view, view.keys, bound, 0) : view.keys;
  };
  return {
    score: tally.score,
    coverage: tally.coverage,
    complete: wanted.length > 0 ? having(view, tally.touched(), matched, wanted.length) : eligible(),
    eligible,
    covering: (share) => tally.touched().filter((key) => bound[key] === binding.length && tally.coverage[key] >= share),
    wanted: wanted.length,
    words: new Set(wanted.flatMap(({ clause, words }) => (clause.scope === undefined ? words : []))),
    corrections: wanted.flatMap(({ clause, correction }) =>
      correction ? { typed: clause.words[0], used: correction } : [],
    ),
  };
}

function having({ scratch }: View, keys: Int32Array, counts: Uint8Array, count: number): Int32Array {
  const kept = scratch.take(Int32Array, keys.length);
  let length = 0;
  for (let at = 0; at < keys.length; at++) if (counts[keys[at]] === count) kept[length++] = keys[at];
  return kept.subarray(0, length);
}

/** Adds up clauses. An item counts once for each, in the strongest way that it matches. */
class Tally {
  readonly score: Float32Array;
  readonly coverage: Float32Array;
  readonly matched: Uint8Array;
  readonly bound: Uint8Array;
  readonly #view: View;
  readonly #lastClause: Uint8Array;
  readonly #touched: Int32Array;
  #count = 0;
  #clause = 0;

  constructor(view: View) {
    const {
      scratch,
      shown: { length },
    } = view;
    this.#view = view;
    this.score = scratch.zeros(Float32Array, length);
    this.coverage = scratch.zeros(Float32Array, length);
    this.matched = scratch.zeros(Uint8Array, length);
    this.bound = scratch.zeros(Uint8Array, length);
    this.#lastClause = scratch.zeros(Uint8Array, length);
    this.#touched = scratch.take(Int32Array, length);
  }

  touched(): Int32Array {
    return this.#touched.subarray(0, this.#count);
  }

  add({ postings }: Lookup, weight: number, binding: boolean): void {
    const { score, coverage, matched, bound } = this;
    const [lastClause, touched, clause] = [this.#lastClause, this.#touched, ++this.#clause];
    const { shown, index } = this.#view;
    const { titleWords } = index.columns.attributes;
    let count = this.#count;
    for (const { keys, strength, inTitle } of postings) {
      for (let at = 0; at < keys.length; at++) {
        const key = keys[at];
        if (key >= shown.length || shown[key] === 0 || lastClause[key] === clause) continue;
        lastClause[key] = clause;
        if (matched[key]++ === 0) touched[count++] = key;
        if (binding) bound[key]++;
        coverage[key] += weight;
        score[key] += weight * strength * (inTitle ? BY_LENGTH[titleWords[key]] : 1);
      }
    }
    this.#count = count;
  }

  /** A word such as "a" finds nothing, but puts "vitamin A" before "vitamin C". */
  lift({ postings: [{ keys }] }: Lookup, weight: number): void {
    const { score, matched } = this;
    for (let at = 0; at < keys.length; at++)
      if (keys[at] < matched.length && matched[keys[at]]) score[keys[at]] += weight;
  }

  ruleOut({ postings }: Lookup): void {
    for (const { keys } of postings) {
      for (let at = 0; at < keys.length; at++) this.matched[keys[at]] = this.bound[keys[at]] = RULED_OUT;
    }
  }
}
