import { splitWords } from "../../signals/words/tokens.ts";

/** Words that must follow each other. */
export type Phrase = readonly string[];

/** A term is a word with the scope that it was found in. The title's scope is empty, as it holds most words. */
export const TITLE = "";
export const DESCRIPTION = "_";

const MAX_WORD = 48;
const MAX_CODE_PARTS = 8;
const DIGIT = /\d/;
const LONG_NUMBER = /\d{3}/;
const PARTS = /\d+|\D+/g;
const UNSPACED = /[\u0e00-\u0eff\u3040-\u30ff]/g;
// Keeps a phrase from running on into the pieces of codes.
const GAP = "_";

/** Lower case, without accents. In scripts that are written without spaces, each character is a word. */
export function wordsOf(text: string): string[] {
  const words = splitWords(text.replace(UNSPACED, " $& "));
  for (let at = 0; at < words.length; at++) if (words[at].length > MAX_WORD) words[at] = words[at].slice(0, MAX_WORD);
  return words;
}

export function isCode(word: string): boolean {
  return DIGIT.test(word);
}

/** Its runs of digits and of letters. */
export function codeParts(word: string): string[] {
  return word.match(PARTS) ?? [];
}

/** What finds a code besides the whole of it: `m5799dwf` has `m5799`, `5799`, `5799dwf` and `dwf`. */
export function codePieces(word: string): string[] {
  const parts = codeParts(word);
  const pieces: string[] = [];
  if (parts.length === 1 || parts.length > MAX_CODE_PARTS) return pieces;
  for (let first = 0; first < parts.length; first++) {
    let piece = "";
    for (let last = first; last < parts.length; last++) {
      piece += parts[last];
      if (piece.length === word.length) continue;
      // Both halves of `500g` count. Of a longer code, a part must be long enough to tell it from others.
      const telling = first === last && (parts.length === 2 || piece.length > 2);
      if (telling || (first === 0 && piece.length > 2) || LONG_NUMBER.test(piece)) pieces.push(piece);
    }
  }
  return pieces;
}

/** The scope of a field's words. Names that differ only in case, accents or spacing share one. */
export function fieldScope(name: string): string {
  return `${wordsOf(name).join("")}_`;
}

/**
 * The terms of an item's texts in order, separated by spaces: all that a database's full-text index has to split on.
 * `onWord` sees each word that is not a code.
 */
export function termsOf(
  texts: Iterable<readonly [scope: string, text: string]>,
  onWord: (word: string) => void,
): string {
  const terms: string[] = [];
  const pieces: string[] = [];
  for (const [scope, text] of texts) {
    for (const word of wordsOf(text)) {
      terms.push(scope + word);
      if (!isCode(word)) onWord(word);
      else for (const piece of codePieces(word)) pieces.push(scope + piece);
    }
  }
  return (pieces.length > 0 ? terms.concat(GAP, pieces) : terms).join(" ");
}
