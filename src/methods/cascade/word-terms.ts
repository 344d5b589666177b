import { KEPT } from "../../learn/held-scores.ts";
import { padded, type ScoringKernel } from "../../learn/scoring-kernel.ts";
import { Dictionary } from "../../signals/words/dictionary.ts";
import { type Learners, TERM, type WordsModel } from "./state.ts";

const CACHE_BYTES = 2 ** 25;
/** From about this many weights, a feature is added faster as a whole row than one weight at a time. */
const DENSE_SHARE = 0.15;
const MIN_DENSE = 8;
const MAX_CACHED_WORDS = 2 ** 16;

/** Writes the terms of the words signal into a kernel's memory, an item at a time. */
export class WordTerms {
  /** The address of the figures that `scoreWords` gives for the last item. */
  readonly figures: number;
  readonly #kernel: ScoringKernel;
  readonly #model: WordsModel;
  readonly #terms: number;
  readonly #count: number;
  readonly #families: number;
  readonly #sums: number;
  readonly #remembered: Map<number, number>;

  constructor(kernel: ScoringKernel, terms: number, model: WordsModel, { families }: Learners) {
    const { hashes, rarities, unseenRarity } = model.vocabulary;
    const rowBytes = padded(families.length) * (model.taught ? 8 : 4);
    const dictionary = new Dictionary(kernel);
    dictionary.expect(hashes.length);
    kernel.scoped(() => dictionary.number(kernel.put(hashes), hashes.length));
    kernel.call.setVocabulary(dictionary.table, dictionary.mask, unseenRarity, model.unit, rowBytes);
    const least = Math.ceil(DENSE_SHARE * (rowBytes / 4)) + MIN_DENSE;
    let denseRows = 0;
    for (let at = 0; at < hashes.length; at++) if (model.starts[at + 1] - model.starts[at] >= least) denseRows++;
    const [entries, records] = [kernel.put(model.entries), kernel.reserve(hashes.length * 16)];
    const dense = kernel.reserve(denseRows * rowBytes);
    kernel.scoped(() =>
      kernel.call.setWeights(
        hashes.length,
        kernel.put(rarities),
        kernel.put(model.starts),
        entries,
        records,
        dense,
        least,
      ),
    );
    const slots = Math.min(MAX_CACHED_WORDS, 2 ** Math.floor(Math.log2(CACHE_BYTES / rowBytes)));
    kernel.call.setCache(kernel.reserve((slots + 1) * 32), kernel.reserve((slots + 1) * rowBytes), slots);
    this.figures = kernel.reserve(32);
    this.#kernel = kernel;
    this.#model = model;
    this.#terms = terms;
    this.#count = families.length;
    this.#families = kernel.put(families);
    this.#sums = kernel.reserve(families.length * 4);
    this.#remembered = new Map(Array.from(model.memory?.fingerprints ?? [], (fingerprint, at) => [fingerprint, at]));
  }

  /** Scores the item whose text is at that address, and returns where the next starts. */
  write(text: number, heldOut: number | undefined, floats: Float32Array, doubles: Float64Array): number {
    const { call } = this.#kernel;
    const terms = this.#terms;
    const bytes = padded(this.#count) * 4;
    const next = call.scoreWords(text, terms, this.figures);
    const { memory } = this.#model;
    const at = heldOut ?? (memory && this.#remembered.get(doubles[this.figures / 8]));
    if (memory && at !== undefined) {
      const row = (terms + memory.term * bytes) / 4;
      floats.fill(memory.scores[at * (KEPT + 1) + KEPT], row, row + this.#count);
      for (let rank = 0; rank < KEPT && memory.categories[at * KEPT + rank] >= 0; rank++) {
        floats[row + memory.categories[at * KEPT + rank]] = memory.scores[at * (KEPT + 1) + rank];
      }
    }
    call.roots(terms, bytes, terms + TERM.wordRoots * bytes);
    call.familySums(terms, this.#families, this.#count, this.#sums, terms + TERM.wordFamilies * bytes);
    return next;
  }
}
