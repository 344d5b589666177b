import type { Item } from "../../catalog/item.ts";
import { Kernel } from "../../io/kernel.ts";
import { shared } from "../../io/shared.ts";
import { columnUses, type FactoredRows } from "../../learn/factored-rows.ts";
import type { SparseMatrix } from "../../learn/matrix.ts";
import { Dictionary, type Interning } from "./dictionary.ts";
import { packTexts, placeTexts } from "./pack.ts";
import { foldText } from "./tokens.ts";

interface VocabularyKernel extends Interning {
  listFingerprints(text: number, items: number, out: number): void;
  listTerms(text: number, items: number, ends: number, hashes: number, weights: number, words: number): number;
  listFeatures(...addresses: [number, number, number, number, number, number, number, number]): number;
}

export interface Vocabulary {
  /** Each feature's hash. */
  readonly hashes: Uint32Array;
  /** Each feature's inverse document frequency, and that of one never seen. */
  readonly rarities: Float32Array;
  readonly unseenRarity: number;
}

/** TF-IDF rows of about unit length. A term is a word or a pair of words; a word's features include its n-grams. */
export interface WordRows extends FactoredRows {
  readonly uses: Float32Array;
  readonly vocabulary: Vocabulary;
}

interface Piece {
  readonly ends: Int32Array;
  readonly indexes: Int32Array;
  readonly values: Float32Array;
}

const BATCH_ITEMS = 1024;
/** A batch needs room for the most terms that its text could give, which is over 100 bytes a character. */
const BATCH_CHARACTERS = 2 ** 17;

function* batches(items: readonly Item[]): Generator<{ first: number; count: number; folded: string }> {
  for (let first = 0, count = 0; first < items.length; first += count) {
    let characters = 0;
    for (count = 0; first + count < items.length && count < BATCH_ITEMS && characters < BATCH_CHARACTERS; count++) {
      const { title, description } = items[first + count];
      characters += title.length + (description?.length ?? 0);
    }
    yield { first, count, folded: foldText(packTexts(items.slice(first, first + count))) };
  }
}

/** For each item, a whole number that is equal for the same normalised text, and 0 for no text. */
export function fingerprints(items: readonly Item[]): Float64Array {
  const kernel = new Kernel<VocabularyKernel>("vocabulary");
  const found = new Float64Array(items.length);
  for (const { first, count, folded } of batches(items)) {
    kernel.scoped(() => {
      const out = kernel.reserve(count * 8);
      kernel.call.listFingerprints(placeTexts(kernel, folded), count, out);
      found.set(kernel.view(Float64Array, out, count), first);
    });
  }
  return found;
}

export function wordRows(texts: readonly Item[]): WordRows {
  const { items, terms, hashes } = hashTexts(texts);
  const rarityOf = (uses: number): number => 1 + Math.log((1 + items.rows) / (1 + Math.min(uses, items.rows)));
  const uses = columnUses({ items, terms });
  const rarities = uses.map(rarityOf);
  weigh(items, terms, rarities);
  return {
    items,
    terms,
    uses: shared(uses),
    vocabulary: { hashes, rarities, unseenRarity: Math.fround(rarityOf(1)) },
  };
}

function hashTexts(texts: readonly Item[]): { items: SparseMatrix; terms: SparseMatrix; hashes: Uint32Array } {
  const kernel = new Kernel<VocabularyKernel>("vocabulary");
  const [terms, features] = [new Dictionary(kernel), new Dictionary(kernel)];
  const itemPieces: Piece[] = [];
  const termPieces: Piece[] = [];
  const piece = (rows: number, ends: number, count: number, indexes: number, values: number): Piece => ({
    ends: kernel.view(Int32Array, ends, rows).slice(),
    indexes: kernel.view(Int32Array, indexes, count).slice(),
    values: kernel.view(Float32Array, values, count).slice(),
  });
  for (const { count: rows, folded } of batches(texts)) {
    // With the character that ends it, a word of n letters gives at most 3 terms and 3n + 3 features.
    const most = 2 * folded.length;
    terms.expect(most);
    features.expect(2 * most);
    kernel.scoped(() => {
      const text = placeTexts(kernel, folded);
      const [ends, hashes, values, words] = [most, most, most, 2 * most].map((count) => kernel.reserve(count * 4));
      const count = kernel.call.listTerms(text, rows, ends, hashes, values, words);
      const known = terms.size;
      terms.number(hashes, count);
      itemPieces.push(piece(rows, ends, count, hashes, values));
      const [parts, scales] = [kernel.reserve(most * 8), kernel.reserve(most * 8)];
      const partCount = kernel.call.listFeatures(hashes, words, count, known, terms.keys, ends, parts, scales);
      features.number(parts, partCount);
      termPieces.push(piece(terms.size - known, ends, partCount, parts, scales));
    });
  }
  return {
    items: join(itemPieces, terms.size),
    terms: join(termPieces, features.size),
    hashes: kernel.view(Uint32Array, features.keys, features.size).slice(),
  };
}

function join(pieces: readonly Piece[], columns: number): SparseMatrix {
  const rows = pieces.reduce((sum, { ends }) => sum + ends.length, 0);
  const entries = pieces.reduce((sum, { indexes }) => sum + indexes.length, 0);
  const starts = shared(new Int32Array(rows + 1));
  const indexes = shared(new Int32Array(entries));
  const values = shared(new Float32Array(entries));
  let row = 0;
  for (const piece of pieces) {
    const offset = starts[row];
    indexes.set(piece.indexes, offset);
    values.set(piece.values, offset);
    for (const end of piece.ends) starts[++row] = offset + end;
  }
  return { rows, columns, starts, indexes, values };
}

/** An item's length leaves out the overlap between its words, so that sorting can sum each word once and for all. */
function weigh(items: SparseMatrix, terms: SparseMatrix, rarities: Float32Array): void {
  const squares = new Float32Array(terms.rows);
  for (let term = 0; term < terms.rows; term++) {
    for (let at = terms.starts[term]; at < terms.starts[term + 1]; at++) {
      terms.values[at] *= rarities[terms.indexes[at]];
      squares[term] += terms.values[at] * terms.values[at];
    }
  }
  const { starts, indexes, values } = items;
  for (let item = 0; item < items.rows; item++) {
    let sum = 0;
    for (let at = starts[item]; at < starts[item + 1]; at++) sum += values[at] * values[at] * squares[indexes[at]];
    for (let at = starts[item]; at < starts[item + 1]; at++) values[at] /= Math.sqrt(sum);
  }
}
