// Hashes the texts that the words learner trains on.
import { cursor, fingerprint, GRAMS, gramScale, grams, PAIR_SCALE, scan, TERMS, WORD_SCALE } from "./parts/terms";

export { heapBase } from "./parts/arena";
export { intern } from "./parts/table";

export function listFingerprints(text: usize, items: i32, out: usize): void {
  for (let item = 0; item < items; item++) {
    scan(item == 0 ? text : cursor);
    store<f64>(out + item * 8, fingerprint());
  }
}

/** Lists each item's terms: `ends` gets where an item's stop, and `words` each term's address and length. */
export function listTerms(text: usize, items: i32, ends: usize, hashes: usize, weights: usize, words: usize): i32 {
  let found = 0;
  for (let item = 0; item < items; item++) {
    const count = scan(item == 0 ? text : cursor);
    for (let term = TERMS, end = TERMS + count * 16; term < end; term += 16, found++) {
      store<u32>(hashes + found * 4, load<u32>(term));
      store<f32>(weights + found * 4, sqrt(load<f32>(term, 4)));
      store<u32>(words + found * 8, load<u32>(term, 8));
      store<u32>(words + found * 8, load<u16>(term, 12), 4);
    }
    store<i32>(ends + item * 4, found);
  }
  return found;
}

/**
 * Lists the features of the terms that are numbered `first` or more, once each: the term itself, then its n-grams.
 * `terms` holds the numbers that `intern` gave to the output of `listTerms`.
 */
export function listFeatures(
  terms: usize,
  words: usize,
  count: i32,
  first: i32,
  keys: usize,
  ends: usize,
  hashes: usize,
  scales: usize,
): i32 {
  let found = 0;
  for (let at = 0, next = first; at < count; at++) {
    if (load<i32>(terms + at * 4) != next) continue;
    const length = load<i32>(words + at * 8, 4);
    store<u32>(hashes + found * 4, load<u32>(keys + next * 4));
    store<f32>(scales + found++ * 4, length > 0 ? WORD_SCALE : PAIR_SCALE);
    const parts = length > 0 ? grams(load<u32>(words + at * 8), length) : 0;
    for (let gram = 0; gram < parts; gram++, found++) {
      store<u32>(hashes + found * 4, load<u32>(GRAMS + gram * 4));
      store<f32>(scales + found * 4, gramScale(parts));
    }
    store<i32>(ends + (next++ - first) * 4, found);
  }
  return found;
}
