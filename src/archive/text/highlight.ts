import { codePieces, wordsOf } from "./terms.ts";

/** Offsets in UTF-16 code units, so that a page marks text without parsing any. */
export type Span = [start: number, end: number];

const WRITTEN_WORD = /[\p{Script=Han}\u0e00-\u0eff\u3040-\u30ff]|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+/gu;

/** Where the text has any of these folded words, or a code with one of them as a piece. */
export function highlight(text: string, words: ReadonlySet<string>): Span[] {
  const spans: Span[] = [];
  if (words.size === 0) return spans;
  for (const { 0: written, index } of text.matchAll(WRITTEN_WORD)) {
    const found = wordsOf(written).some(
      (word) => words.has(word) || codePieces(word).some((piece) => words.has(piece)),
    );
    if (found) spans.push([index, index + written.length]);
  }
  return spans;
}
