import type { ReactNode } from "react";

function fold(word: string): string {
  return word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The text with these words or phrases marked, whatever their case and accents. */
export function MarkedText({ text, words = [] }: { text: string; words?: readonly string[] }): ReactNode {
  const marked = new Set(words.flatMap((phrase) => phrase.split(" ")).map(fold));
  return (
    text
      .split(/([\p{L}\p{M}\p{N}]+)/u)
      // biome-ignore lint/suspicious/noArrayIndexKey: a word is known by its place in the text
      .map((part, at) => (marked.has(fold(part)) ? <mark key={at}>{part}</mark> : part))
  );
}
