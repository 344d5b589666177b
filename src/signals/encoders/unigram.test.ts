import { Unigram } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unigram } from "./unigram.ts";

test("words are cut as the tokenizer library cuts them", () => {
  const word = (letters: string, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength });
  const pieces = fc.uniqueArray(word("abc🧺", 4), { minLength: 1, maxLength: 30 });
  fc.assert(
    fc.property(pieces, word("abcx🧺", 12), (pieces, text) => {
      // Eighths add up exactly, so ties are ties for both.
      const vocab = [["<unk>", 0], ...pieces.map((piece, at) => [piece, -1 - ((at * 7) % 31) / 8])];
      const library = new Unigram({ vocab, unk_id: 0 });
      const expected = library([text]).map((piece: string) => library.tokens_to_ids.get(piece) ?? 0);
      expect(unigram({ vocab, unk_id: 0 })(text)).toEqual(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});
