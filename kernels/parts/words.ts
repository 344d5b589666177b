// Scores texts with a trained words model: hashing and the sparse product in one pass.
import { lookUp } from "./table";
import { cursor, fingerprint, GRAMS, gramScale, grams, PAIR_SCALE, scan, TERMS, WORD_SCALE } from "./terms";
import { addScaled, scale } from "./vector";

let table: usize = 0;
let mask: u32 = 0;
let rarities: usize = 0;
let unseenRarity: f32 = 0;
let starts: usize = 0;
let categories: usize = 0;
let weights: usize = 0;
let rowBytes: usize = 0;

// A word's n-grams are summed once and kept. A slot's head: the word in it, the last word that asked for it, the
// word's squared length, and whether it came more than once in training.
let heads: usize = 0;
let sums: usize = 0;
let slots: u32 = 0;

export function setVocabulary(tableAt: usize, tableMask: u32, raritiesAt: usize, unseen: f32): void {
  table = tableAt;
  mask = tableMask;
  rarities = raritiesAt;
  unseenRarity = unseen;
}

export function setWeights(startsAt: usize, categoriesAt: usize, weightsAt: usize, bytes: usize): void {
  starts = startsAt;
  categories = categoriesAt;
  weights = weightsAt;
  rowBytes = bytes;
}

/** Both areas have one slot more than `count`, a power of two, for words that are not kept. */
export function setCache(headsAt: usize, sumsAt: usize, count: u32): void {
  heads = headsAt;
  sums = sumsAt;
  slots = count;
}

/** Adds a feature's weights to the scores, and returns its squared value. */
function addFeature(feature: i32, size: f32, scores: usize): f32 {
  const value = size * (feature < 0 ? unseenRarity : load<f32>(rarities + feature * 4));
  if (feature >= 0) {
    for (let at = load<i32>(starts + feature * 4), end = load<i32>(starts + feature * 4, 4); at < end; at++) {
      const score = scores + <u32>load<u16>(categories + at * 2) * 4;
      store<f32>(score, load<f32>(score) + value * load<f32>(weights + at * 4));
    }
  }
  return value * value;
}

/** The slot that holds the word's summed weights. A word gets its own only when it comes twice, so codes evict none. */
function sumWord(hash: u32, word: usize, length: i32): u32 {
  let slot = (hash >>> 8) & (slots - 1);
  // A second hash, so that two words that collide in the first never borrow each other's sum.
  let check: u32 = 0;
  for (let at = 0; at < length; at++) check = check * 65599 + load<u16>(word + at * 2);
  const key = ((<u64>hash) << 32) | check;
  if (load<u64>(heads + slot * 32) == key) return slot;
  if (load<u32>(heads + slot * 32, 8) != hash) {
    store<u32>(heads + slot * 32, hash, 8);
    slot = slots;
  }
  const sum = sums + <usize>slot * rowBytes;
  memory.fill(sum, 0, rowBytes);
  const feature = lookUp(table, mask, hash);
  let squares = addFeature(feature, WORD_SCALE, sum);
  const count = grams(word, length);
  const size = gramScale(count);
  for (let gram = 0; gram < count; gram++) {
    squares += addFeature(lookUp(table, mask, load<u32>(GRAMS + gram * 4)), size, sum);
  }
  store<u64>(heads + slot * 32, key);
  store<f32>(heads + slot * 32, squares, 12);
  store<f32>(heads + slot * 32, feature >= 0 && load<f32>(rarities + feature * 4) < unseenRarity ? 1 : 0, 16);
  return slot;
}

/**
 * Writes the scores of the item at `text`, and four figures as doubles: its fingerprint, its vector's length, how
 * many of its words came more than once in training, and how many it has. Returns where the next item starts.
 */
export function scoreWords(text: usize, row: usize, figures: usize): usize {
  const count = scan(text);
  memory.fill(row, 0, rowBytes);
  let squares: f32 = 0;
  let known: f32 = 0;
  let words = 0;
  for (let term = TERMS, end = TERMS + count * 16; term < end; term += 16) {
    const weight = load<f32>(term, 4);
    const length = <i32>load<u16>(term, 12);
    if (length == 0) {
      squares += addFeature(lookUp(table, mask, load<u32>(term)), sqrt(weight) * PAIR_SCALE, row);
    } else {
      const slot = sumWord(load<u32>(term), load<u32>(term, 8), length);
      addScaled(row, sums + <usize>slot * rowBytes, sqrt(weight), rowBytes);
      squares += weight * load<f32>(heads + slot * 32, 12);
      words++;
      known += load<f32>(heads + slot * 32, 16);
    }
  }
  if (squares > 0) scale(row, 1 / sqrt(squares), rowBytes);
  store<f64>(figures, fingerprint());
  store<f64>(figures, sqrt(squares), 8);
  store<f64>(figures, known, 16);
  store<f64>(figures, words, 24);
  return cursor;
}
