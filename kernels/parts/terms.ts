// Turns folded UTF-16 text into hashed terms: words, pairs of neighbouring words, and a word's character n-grams.
// These hashes and weights are part of the model file's format.

const MAX_WORDS = 512;
const MAX_LETTERS = 48;
export const MAX_TERMS = 2 * MAX_WORDS + 2;
const MAX_GRAMS = 3 * MAX_LETTERS;
const SLOTS = 4096;

// Squared, because the weights of a repeated term add in squares: n uses count as the root of n.
const DESCRIPTION: f32 = 0.25;
const EDGE: f32 = 0.64;
/** The size of a whole word's feature and of a pair's, beside those of the n-grams. */
export const WORD_SCALE: f32 = 0.7;
export const PAIR_SCALE: f32 = 0.5;

/** 16 bytes a term: hash, squared weight, address of the word, its length (0 for a pair). */
export const TERMS = memory.data(MAX_TERMS * 16, 16);
export const GRAMS = memory.data(MAX_GRAMS * 4, 16);
const SEEN = memory.data(SLOTS * 2, 16);

let count: i32 = 0;
/** Where the next item starts. */
export let cursor: usize = 0;

function step(hash: u32, code: u32): u32 {
  return (hash ^ code) * 0x01000193;
}

function mix(hash: u32): u32 {
  const spread = (hash ^ (hash >>> 15)) * 0x85ebca6b;
  return spread ^ (spread >>> 13);
}

function isLetter(code: u32): bool {
  return code - 97 < 26 || code - 48 < 10 || code > 127;
}

function add(hash: u32, weight: f32, word: usize, length: i32): void {
  // SEEN is never cleared: an entry counts only if it points at a term of this item that points back.
  let slot = hash & (SLOTS - 1);
  while (true) {
    const index = <i32>load<u16>(SEEN + slot * 2);
    const term = TERMS + index * 16;
    if (index >= count || <u32>load<u16>(term, 14) != slot) break;
    if (load<u32>(term) == hash) {
      store<f32>(term, load<f32>(term, 4) + weight, 4);
      return;
    }
    slot = (slot + 1) & (SLOTS - 1);
  }
  const term = TERMS + count * 16;
  store<u16>(SEEN + slot * 2, count++);
  store<u32>(term, hash);
  store<f32>(term, weight, 4);
  store<u32>(term, word, 8);
  store<u16>(term, length, 12);
  store<u16>(term, slot, 14);
}

function addPair(first: u32, second: u32, weight: f32): void {
  add(mix(first * 0x9e3779b1 + second), weight, 0, 0);
}

/** Reads one item, a title and a description that each end in NUL, into TERMS. Returns how many terms it has. */
export function scan(text: usize): i32 {
  count = 0;
  let at = text;
  let words = 0;
  for (let field = 0; field < 2; field++) {
    const weight: f32 = field == 0 ? 1 : DESCRIPTION;
    let previous: u32 = 0;
    let code = <u32>load<u16>(at);
    while (code != 0) {
      if (!isLetter(code) || words == MAX_WORDS) {
        at += 2;
        code = load<u16>(at);
        continue;
      }
      const word = at;
      let hash: u32 = 0x811c9dc5;
      do {
        hash = step(hash, code);
        at += 2;
        code = load<u16>(at);
      } while (isLetter(code));
      hash = mix(hash) | 1;
      add(hash, weight, word, min(<i32>(at - word) >> 1, MAX_LETTERS));
      if (previous != 0) addPair(previous, hash, weight);
      else if (field == 0) addPair(0, hash, EDGE);
      previous = hash;
      words++;
    }
    if (field == 0 && previous != 0) addPair(previous, 0, EDGE);
    at += 2;
  }
  cursor = at;
  return count;
}

/** A whole number of 52 bits that is equal for texts with the same terms as the one last scanned; 0 for no text. */
export function fingerprint(): f64 {
  let hash: u64 = 0;
  for (let term = 0; term < count; term++)
    hash = (rotl<u64>(hash, 23) ^ load<u32>(TERMS + term * 16)) * 0x9e3779b97f4a7c15;
  return <f64>(hash >>> 12);
}

function padded(word: usize, length: i32, index: i32): u32 {
  return <u32>index < <u32>length ? load<u16>(word + index * 2) : 32;
}

/** Writes the hashes of a word's 2- to 4-grams, with a space at either end, to GRAMS. Returns how many. */
export function grams(word: usize, length: i32): i32 {
  let found = 0;
  for (let first = -1; first < length; first++) {
    let hash = step(0x2545f491, padded(word, length, first));
    for (let last = first + 1, end = min(first + 3, length); last <= end; last++) {
      hash = step(hash, padded(word, length, last));
      store<u32>(GRAMS + found++ * 4, mix(hash));
    }
  }
  return found;
}

/** Keeps a long word from outweighing a short one by its number of n-grams alone. */
export function gramScale(grams: i32): f32 {
  return 1 / sqrt(sqrt(<f32>grams));
}
