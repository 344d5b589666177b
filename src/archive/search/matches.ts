import { NO_VECTOR } from "../index/sketches.ts";
import type { Query } from "../text/query.ts";
import { wordsOf } from "../text/terms.ts";
import type { Cursor } from "./cursor.ts";
import type { Narrow } from "./filters.ts";
import { type KeywordMatch, matchKeywords } from "./keywords.ts";
import { estimateCosines, type Probe, SHORTLIST, shortlist } from "./nearest.ts";
import type { View } from "./view.ts";

/** The items that a query finds. */
export interface Matches extends Pick<KeywordMatch, "score" | "words" | "corrections" | "wanted"> {
  /** The first `complete` of them have every word. */
  readonly keys: Int32Array;
  readonly complete: number;
}

export interface MatchOptions {
  readonly narrow: Narrow;
  readonly cursor: Cursor;
  /** Encodes the query, if it is to match by meaning too. */
  readonly probe?: (text: string) => Promise<Probe | undefined>;
  readonly shortlist?: number;
}

// A blended score is the cosine, plus these shares of the keyword score and of having every word.
const KEYWORDS = 0.15;
const ALL_WORDS = 0.15;

// Closeness is the cosine, plus a share for the words in common. With either encoder, unrelated texts stay
// under CLOSE.
const CLOSE = 0.4;
const SHARED_WORDS = 0.3;
// A description of a picture rarely repeats its caption, so once one item is fairly close, it gets the nearest few.
const DESCRIPTION_WORDS = 3;
const DESCRIBED = 0.3;
const NEAR = 0.15;
const MAX_NEAR = 12;
// Without vectors, and only when no item has every word.
const MIN_COVERAGE = 0.5;
const MIN_DESCRIPTION_COVERAGE = 0.25;

export async function findMatches(view: View, query: Query, options: MatchOptions): Promise<Matches> {
  const { narrow, cursor } = options;
  const [keywords, asTyped] = await Promise.all([matchKeywords(view, query, cursor), options.probe?.(query.prose)]);
  // A typo takes all meaning out of a short query. A description survives one better than a wrong correction.
  const mended = keywords.corrections.length > 0 && keywords.wanted < DESCRIPTION_WORDS;
  const probe = mended ? await options.probe?.(corrected(query.prose, keywords.corrections)) : asTyped;
  const complete = narrow(keywords.complete);
  const noneComplete = cursor.freeze(() => Number(keywords.complete.length === 0));
  const sketched = cursor.freeze(() => probe?.sketches.revision ?? 0);
  const enough = keywords.wanted >= DESCRIPTION_WORDS ? MIN_DESCRIPTION_COVERAGE : MIN_COVERAGE;
  const partial = (): Int32Array => (noneComplete ? narrow(keywords.covering(enough)) : new Int32Array(0));
  if (!probe || !sketched) return joined(keywords, complete, partial());

  const { score, coverage } = keywords;
  const cosines = estimateCosines(view, probe, sketched);
  const eligible = narrow(keywords.eligible());
  for (let key = 0; key < score.length; key++) score[key] *= KEYWORDS;
  for (let at = 0; at < complete.length; at++) score[complete[at]] += ALL_WORDS;
  const exact = await shortlist(view, probe, cosines, eligible, options.shortlist ?? SHORTLIST, score);

  const closeness = [...exact]
    .map(([key, cosine]) => ({ key, value: cosine + SHARED_WORDS * coverage[key] }))
    .sort((a, b) => b.value - a.value || b.key - a.key);
  const described = keywords.wanted >= DESCRIPTION_WORDS && closeness[0]?.value >= DESCRIBED;
  const listed = view.scratch.zeros(Uint8Array, score.length);
  for (let at = 0; at < complete.length; at++) listed[complete[at]] = 1;
  const close = closeness.flatMap(({ key, value }, rank) =>
    !listed[key] && value >= (described && rank < MAX_NEAR ? NEAR : CLOSE) ? key : [],
  );
  const matches = joined(keywords, complete, [...close, ...partial().filter((key) => cosines[key] === NO_VECTOR)]);
  for (const [key, cosine] of exact) cosines[key] = cosine;
  for (let at = 0; at < matches.keys.length; at++) {
    const key = matches.keys[at];
    // An item whose vector is still to come is taken to be about as close as its words suggest.
    score[key] += cosines[key] === NO_VECTOR ? CLOSE * coverage[key] : cosines[key];
  }
  return matches;
}

function corrected(text: string, corrections: Matches["corrections"]): string {
  return wordsOf(text)
    .map((word) => corrections.find(({ typed }) => typed === word)?.used ?? word)
    .join(" ");
}

function joined(keywords: KeywordMatch, complete: Int32Array, related: ArrayLike<number>): Matches {
  if (related.length === 0) return { ...keywords, keys: complete, complete: complete.length };
  const keys = new Int32Array(complete.length + related.length);
  keys.set(complete);
  keys.set(related, complete.length);
  return { ...keywords, keys, complete: complete.length };
}
