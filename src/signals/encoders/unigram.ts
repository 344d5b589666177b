/** A tokenizer.json's `model` when its type is Unigram. */
export interface UnigramModel {
  readonly vocab: readonly (readonly [piece: string, logProbability: number])[];
  readonly unk_id: number;
}

const UNKNOWN_PENALTY = 10;

/**
 * Cuts a word into its likeliest pieces (Viterbi). The tokenizer library's version first builds a trie, which for
 * 250,000 pieces takes a second and 200 MB in every thread.
 */
export function unigram({ vocab, unk_id }: UnigramModel): (word: string) => number[] {
  const ids = new Map<string, number>();
  const scores = new Float64Array(vocab.length);
  let longest = 1;
  for (let id = 0; id < vocab.length; id++) {
    ids.set(vocab[id][0], id);
    scores[id] = vocab[id][1];
    longest = Math.max(longest, vocab[id][0].length);
  }
  scores[unk_id] = scores.reduce((least, score) => Math.min(least, score)) - UNKNOWN_PENALTY;

  return (word) => {
    const best: { score: number; start: number; id: number }[] = [{ score: 0, start: 0, id: -1 }];
    let start = 0;
    for (const { length } of word) {
      for (let end = start + length; end <= Math.min(word.length, start + longest + 1); end++) {
        const id = ids.get(word.slice(start, end)) ?? (end === start + length ? unk_id : undefined);
        if (id === undefined) continue;
        const score = best[start].score + scores[id];
        if (!best[end] || score > best[end].score) best[end] = { score, start, id };
      }
      start += length;
    }
    const pieces: number[] = [];
    for (let end = word.length; end > 0; end = best[end].start) {
      if (best[end].id !== unk_id || pieces.at(-1) !== unk_id) pieces.push(best[end].id);
    }
    return pieces.reverse();
  };
}
