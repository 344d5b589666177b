import { hasVector, type Matrix } from "../../learn/matrix.ts";
import { padded, type ScoringKernel, scoringKernel } from "../../learn/scoring-kernel.ts";
import { VECTOR_SIGNALS, type VectorSignal } from "../../signals/item-vectors.ts";
import { placeTexts } from "../../signals/words/pack.ts";
import { foldText } from "../../signals/words/tokens.ts";
import { ExemplarTerms } from "./exemplar-terms.ts";
import { BIT, type Learners, type Mix, type SignalSet, TERM, TERMS, TERSE_TERMS } from "./state.ts";
import { WordTerms } from "./word-terms.ts";

/** Some items, with what has been read of them. A row of zeros is a vector that an item lacks. */
export interface Batch extends Readonly<Partial<Record<VectorSignal, Matrix>>> {
  readonly count: number;
  /** From `packTexts`. */
  readonly words?: string;
  /** Set when the items are examples, to be scored as if they were not: the place of the first in the words' memory. */
  readonly heldOut?: number;
}

/** A score that no category reaches, for the padding of a row. */
const NEVER = -1e30;
/** A text of this many words is not terse at all. */
const FULL_TITLE = 6;

/** A model's learners in one thread's kernel. Each is loaded when a batch first needs it. */
export class Scorer {
  readonly kernel: ScoringKernel;
  readonly categories: number;
  /** The size of one row of scores. */
  readonly bytes: number;
  /** The addresses of the current item's terms, and of what `fuse` makes of them. */
  readonly terms: number;
  readonly fused: number;
  /** The current item's best match in each signal, in the order of the cascade. */
  readonly matches: Float32Array = new Float32Array(3);
  knownWords = 0;
  /** The length of the current item's vector of words. */
  wordsLength = 0;
  /** The kernel's memory, valid while `each` runs. */
  floats: Float32Array = new Float32Array();
  integers: Int32Array = new Int32Array();
  readonly exemplars: Partial<Record<VectorSignal, ExemplarTerms>> = {};
  readonly #learners: Learners;
  #words: WordTerms | undefined;

  constructor(learners: Learners, kernel: ScoringKernel = scoringKernel()) {
    this.kernel = kernel;
    this.#learners = learners;
    this.categories = learners.families.length;
    this.bytes = padded(this.categories) * 4;
    this.terms = this.kernel.reserve(TERMS * this.bytes);
    this.fused = this.kernel.reserve(this.bytes);
  }

  /** Loads what the batch needs, then runs the work, whose reservations last until it returns. */
  with<T>(batch: Batch, work: () => T): T {
    const { words } = this.#learners;
    if (words && batch.words) this.#words ??= new WordTerms(this.kernel, this.terms, words, this.#learners);
    for (const signal of VECTOR_SIGNALS) {
      const model = this.#learners[signal];
      if (model && batch[signal]) this.exemplars[signal] ??= new ExemplarTerms(this.kernel, this.terms, signal, model);
    }
    return this.kernel.scoped(work);
  }

  /** Copies a mix into the kernel, and returns a function that fuses the current terms by it. */
  place({ weights, bias }: Mix): () => void {
    const rowBias = new Float32Array(this.bytes / 4).fill(NEVER);
    rowBias.set(bias);
    const [weightsAt, biasAt] = [this.kernel.put(weights), this.kernel.put(rowBias)];
    return () => this.kernel.call.fuse(this.terms, weightsAt, TERMS, biasAt, this.bytes, this.fused);
  }

  /** Computes each item's terms in turn, and tells `visit` which signals it has. Call it inside `with`. */
  each(batch: Batch, visit: (item: number, signals: SignalSet) => void): void {
    const words = batch.words ? this.#words : undefined;
    let text = batch.words ? placeTexts(this.kernel, foldText(batch.words)) : 0;
    const vectors = VECTOR_SIGNALS.flatMap((signal, stage) => {
      const [matrix, terms] = [batch[signal], this.exemplars[signal]];
      if (!matrix || !terms) return [];
      terms.load(matrix);
      return [{ matrix, terms, bit: BIT[signal], stage: stage + 1 }];
    });
    const { buffer } = this.kernel.view(Uint8Array, 0, 0);
    const doubles = new Float64Array(buffer);
    this.floats = new Float32Array(buffer);
    this.integers = new Int32Array(buffer);
    for (let item = 0; item < batch.count; item++) {
      let signals = 0;
      if (words) {
        text = words.write(text, batch.heldOut === undefined ? undefined : batch.heldOut + item, this.floats, doubles);
        this.wordsLength = doubles[words.figures / 8 + 1];
        this.knownWords = doubles[words.figures / 8 + 2];
        this.matches[0] = this.kernel.call.maximum(this.terms, this.bytes);
        if (this.wordsLength > 0) signals = BIT.words;
      }
      for (const { matrix, terms, bit, stage } of vectors) {
        if (!hasVector(matrix, item)) continue;
        this.matches[stage] = terms.write(item, batch.heldOut !== undefined, this.floats, this.integers);
        signals |= bit;
      }
      if (words) this.#copyTerse(doubles[words.figures / 8 + 3], signals & BIT.picture ? TERSE_TERMS.length : 1);
      visit(item, signals);
    }
  }

  #copyTerse(words: number, count: number): void {
    const { terms, bytes } = this;
    const terseness = Math.max(0, 1 - Math.log(Math.max(words, 1)) / Math.log(FULL_TITLE));
    for (let at = 0; at < count; at++) {
      this.kernel.call.scale(terms + TERSE_TERMS[at] * bytes, terseness, bytes, terms + (TERM.terse + at) * bytes);
    }
  }

  term(term: number, category: number): number {
    return this.floats[(this.terms + term * this.bytes) / 4 + category];
  }
}
