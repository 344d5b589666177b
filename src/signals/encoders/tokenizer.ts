import { Tokenizer } from "@huggingface/tokenizers";
import { type UnigramModel, unigram } from "./unigram.ts";

export interface TokenizerJson {
  readonly model: { readonly type?: string };
}

const REMEMBERED_WORDS = 100_000;

/** The ids of a text's tokens between the opening and closing token, cut to `limit` in all. */
export function openTokenizer(json: TokenizerJson, limit: number): (text: string) => number[] {
  const isUnigram = json.model.type === "Unigram";
  const tokenizer = new Tokenizer(
    isUnigram ? { ...json, model: { ...json.model, vocab: [["", 0]], unk_id: 0 } } : json,
    {},
  );
  const pieces = isUnigram ? unigram(json.model as UnigramModel) : undefined;
  const split = (word: string): number[] => {
    if (!pieces) return tokenizer.encode(word, { add_special_tokens: false }).ids;
    const normal: string = tokenizer.normalizer?.(word) ?? word;
    return (tokenizer.pre_tokenizer?.(normal, {}) ?? [normal]).flatMap(pieces);
  };
  const frame: number[] = tokenizer.encode("").ids;
  const closing = frame.slice(1);
  const room = limit - closing.length;

  // No token spans a space, and catalogues repeat their words, so each word is split once.
  const known = new Map<string, number[]>();
  return (text) => {
    const ids = frame.slice(0, 1);
    if (known.size > REMEMBERED_WORDS) known.clear();
    for (const word of text.match(/[^ \t\r\n]+/g) ?? []) {
      const found = known.get(word) ?? split(word);
      known.set(word, found);
      if (ids.push(...found) >= room) break;
    }
    return ids.slice(0, room).concat(closing);
  };
}
