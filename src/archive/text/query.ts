import { InputError } from "../../catalog/errors.ts";
import { fieldScope, type Phrase, wordsOf } from "./terms.ts";

const MAX_QUERY_LENGTH = 500;
const MAX_CLAUSES = 48;
const PIECE = /(-?)(?:([\p{L}\p{N}_]+):(?=\S))?(?:["“”«]([^"“”«»]*)["“”»]|([^\s"“”«»]+))/gu;
const UNSPACED = /^[\p{Script=Han}\u0e00-\u0eff\u3040-\u30ff]+$/u;

export interface Clause {
  /** One word, unless it was quoted. */
  readonly words: Phrase;
  /** Matches as written: no other form of the word, no correction, and no item without it. */
  readonly exact: boolean;
  readonly excluded: boolean;
  /** The one field that it must be in. */
  readonly scope?: string;
}

export interface Query {
  readonly clauses: readonly Clause[];
  /** The query without exclusions and fields, for the sentence encoder. */
  readonly prose: string;
}

/**
 * Reads words, `"phrases"`, `-exclusions` and `field:value`. Whatever is none of these is text, so no query is malformed.
 * `scopeOf` turns the scope of a typed field name into the one to search, or into nothing if there is no such field.
 */
export function parseQuery(text: string, scopeOf: (typed: string) => string | undefined = () => undefined): Query {
  if (text.length > MAX_QUERY_LENGTH) throw new InputError(`A search can have ${MAX_QUERY_LENGTH} characters at most.`);
  const clauses: Clause[] = [];
  const prose: string[] = [];
  for (const [, minus, field, quoted, bare] of text.matchAll(PIECE)) {
    const scope = field === undefined ? undefined : scopeOf(fieldScope(field));
    const value = `${field !== undefined && scope === undefined ? `${field}:` : ""}${quoted ?? bare}`;
    const words = wordsOf(value);
    if (words.length === 0) continue;
    const excluded = minus === "-";
    const exact = quoted !== undefined;
    if (exact || excluded || scope !== undefined || UNSPACED.test(value))
      clauses.push({ words, exact, excluded, scope });
    else clauses.push(...words.map((word) => ({ words: [word], exact, excluded })));
    if (!excluded && scope === undefined) prose.push(value);
  }
  const distinct = [...new Map(clauses.map((clause) => [JSON.stringify(clause), clause])).values()];
  if (distinct.length > MAX_CLAUSES) throw new InputError(`A search can have ${MAX_CLAUSES} different words at most.`);
  return { clauses: distinct, prose: prose.join(" ") };
}
