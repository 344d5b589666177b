// Scores texts with a trained words model: hashing and the sparse product in one pass.
import { addQueued, queueRow } from "./row-sum";
import { homeOf, lookUp } from "./table";
import { cursor, fingerprint, GRAMS, gramScale, grams, MAX_TERMS, PAIR_SCALE, scan, TERMS, WORD_SCALE } from "./terms";
import { scale } from "./vector";

let table: usize = 0;
let mask: u32 = 0;
let unseenRarity: f32 = 0;
let rowBytes: usize = 0;
/** What a weight of 1 in an entry stands for. */
let unit: f32 = 0;
/** 16 bytes a feature: its rarity, where its entries start and end, and its dense row if it has one. */
let records: usize = 0;

// A word's n-grams are summed once and kept, in one of two slots. A slot's head: the word in it, the last word that
// was turned away, the word's squared length, and whether it is a real word that came more than once in training.
let heads: usize = 0;
let sums: usize = 0;
let slots: u32 = 0;
/** Keeps loads whose values are not needed from being optimised away. */
const SINK = memory.data(4);
const PAIRS = memory.data(MAX_TERMS * 4, 16);

export function setVocabulary(tableAt: usize, tableMask: u32, unseen: f32, weightUnit: f32, bytes: usize): void {
  table = tableAt;
  mask = tableMask;
  unseenRarity = unseen;
  unit = weightUnit;
  rowBytes = bytes;
}

/** An entry is a column in its low half and a signed weight in its high half. */
function addEntries(from: usize, to: usize, value: f32, scores: usize): void {
  for (let at = from; at < to; at += 4) {
    const score = scores + <u32>load<u16>(at) * 4;
    store<f32>(score, load<f32>(score) + value * <f32>load<i16>(at, 2));
  }
}

/** Fills in the records. A feature with `least` entries or more gets the next of the `dense` rows, to be added by SIMD. */
export function setWeights(
  features: i32,
  rarities: usize,
  starts: usize,
  entries: usize,
  recordsAt: usize,
  dense: usize,
  least: u32,
): void {
  records = recordsAt;
  for (let feature = 0, row = dense; feature < features; feature++) {
    const record = records + feature * 16;
    const from = entries + load<u32>(starts + feature * 4) * 4;
    const to = entries + load<u32>(starts + feature * 4, 4) * 4;
    store<f32>(record, load<f32>(rarities + feature * 4));
    store<u32>(record, from, 4);
    store<u32>(record, to, 8);
    if (to - from < least * 4) continue;
    addEntries(from, to, 1, row);
    store<u32>(record, row, 12);
    row += rowBytes;
  }
}

/** Both areas have one slot more than `count`, a power of two, for words that are not kept. */
export function setCache(headsAt: usize, sumsAt: usize, count: u32): void {
  heads = headsAt;
  sums = sumsAt;
  slots = count;
}

function rarityOf(feature: i32): f32 {
  return feature < 0 ? unseenRarity : load<f32>(records + feature * 16);
}

/** Adds a feature's weights to the scores, or queues its dense row, and returns its squared value. */
function addFeature(feature: i32, size: f32, scores: usize): f32 {
  const value = size * rarityOf(feature);
  if (feature >= 0) {
    const record = records + feature * 16;
    if (load<u32>(record, 12) != 0) queueRow(load<u32>(record, 12), value * unit);
    else addEntries(load<u32>(record, 4), load<u32>(record, 8), value * unit, scores);
  }
  return value * value;
}

/**
 * Replaces hashes by their features' numbers, and starts to load what adding those will need. Each of the three steps
 * misses the processor's cache, and in loops without branches the misses overlap.
 */
function fetchFeatures(hashes: usize, count: i32): void {
  const end = hashes + count * 4;
  let touched = 0;
  for (let at = hashes; at < end; at += 4) touched ^= load<i32>(homeOf(table, mask, load<u32>(at)));
  for (let at = hashes; at < end; at += 4) store<i32>(at, lookUp(table, mask, load<u32>(at)));
  for (let at = hashes; at < end; at += 4) touched ^= load<i32>(load<u32>(records + max(load<i32>(at), 0) * 16, 4));
  store<i32>(SINK, touched);
}

/** Numbers and units such as "25 m" come with all kinds of goods. One East Asian character can be a word. */
function isWord(word: usize, length: i32): bool {
  let letters = 0;
  for (let at = 0; at < length; at++) {
    const code = load<u16>(word + at * 2);
    letters += code >= 0x2e80 ? 3 : code > 57 ? 1 : 0;
  }
  return letters >= 3;
}

/** The slot that holds the word's summed weights. A word gets its own only when it comes twice, so codes evict none. */
function sumWord(hash: u32, word: usize, length: i32, row: usize): u32 {
  let slot = (hash >>> 8) & (slots - 1);
  // A second hash, so that two words that collide in the first never borrow each other's sum.
  let check: u32 = 0;
  for (let at = 0; at < length; at++) check = check * 65599 + load<u16>(word + at * 2);
  const key = ((<u64>hash) << 32) | check;
  if (load<u64>(heads + slot * 32) == key) return slot;
  if (load<u64>(heads + (slot ^ 1) * 32) == key) return slot ^ 1;
  if (load<u32>(heads + slot * 32, 8) != hash) {
    store<u32>(heads + slot * 32, hash, 8);
    slot = slots;
  } else if (load<u64>(heads + slot * 32) != 0) slot ^= 1;
  // The slot may be one that is queued for the item's row.
  addQueued(row, rowBytes);
  const sum = sums + <usize>slot * rowBytes;
  memory.fill(sum, 0, rowBytes);
  const feature = lookUp(table, mask, hash);
  let squares = addFeature(feature, WORD_SCALE, sum);
  const count = grams(word, length);
  const size = gramScale(count);
  fetchFeatures(GRAMS, count);
  for (let gram = 0; gram < count; gram++) squares += addFeature(load<i32>(GRAMS + gram * 4), size, sum);
  addQueued(sum, rowBytes);
  store<u64>(heads + slot * 32, key);
  store<f32>(heads + slot * 32, squares, 12);
  store<f32>(heads + slot * 32, rarityOf(feature) < unseenRarity && isWord(word, length) ? 1 : 0, 16);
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
  const end = TERMS + count * 16;
  let pairs = 0;
  for (let term = TERMS; term < end; term += 16) {
    store<u32>(PAIRS + pairs * 4, load<u32>(term));
    pairs += load<u16>(term, 12) == 0 ? 1 : 0;
  }
  fetchFeatures(PAIRS, pairs);
  for (let term = TERMS, pair = PAIRS; term < end; term += 16) {
    if (load<u16>(term, 12) != 0) continue;
    squares += addFeature(load<i32>(pair), sqrt(load<f32>(term, 4)) * PAIR_SCALE, row);
    pair += 4;
  }
  for (let term = TERMS; term < end; term += 16) {
    const length = <i32>load<u16>(term, 12);
    if (length == 0) continue;
    const weight = load<f32>(term, 4);
    const slot = sumWord(load<u32>(term), load<u32>(term, 8), length, row);
    queueRow(sums + <usize>slot * rowBytes, sqrt(weight));
    squares += weight * load<f32>(heads + slot * 32, 12);
    known += load<f32>(heads + slot * 32, 16);
  }
  addQueued(row, rowBytes);
  if (squares > 0) scale(row, 1 / sqrt(squares), rowBytes, row);
  store<f64>(figures, fingerprint());
  store<f64>(figures, sqrt(squares), 8);
  store<f64>(figures, known, 16);
  store<f64>(figures, count - pairs, 24);
  return cursor;
}
