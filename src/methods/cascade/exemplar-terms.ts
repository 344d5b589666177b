import type { Matrix } from "../../learn/matrix.ts";
import { padded, type ScoringKernel } from "../../learn/scoring-kernel.ts";
import { type PlacedVectors, placeVectors, unitVectors } from "../../learn/unit-vectors.ts";
import type { VectorSignal } from "../../signals/item-vectors.ts";
import { EXEMPLAR_TERM, type Exemplars, TERM } from "./state.ts";

export const NEIGHBOURS = 32;
/** Items whose cosines are computed together, so that the exemplars cross the memory bus once for all of them. */
const GROUP = 16;
/** Vectors this close are of the same text or picture. */
const SAME = 0.999;
const LEFT_OUT = -2;
const KNOWN_RIDGE = 0.1;
const GUESSED_RIDGE = 0.3;

/** The nearest exemplars of the last item, among the known and the unlabelled, with the weight of each one's label. */
export interface Neighbours {
  readonly count: number;
  /** Addresses. */
  readonly positions: number;
  readonly weights: number;
}

/** Writes the terms of a vector signal into a kernel's memory, an item at a time. */
export class ExemplarTerms {
  readonly neighbours: { -readonly [Key in keyof Neighbours]: Neighbours[Key] };
  readonly #kernel: ScoringKernel;
  readonly #model: Exemplars;
  readonly #count: number;
  readonly #term: (term: number) => number;
  readonly #nameTerm: number;
  readonly #vectors: PlacedVectors;
  readonly #names: PlacedVectors | undefined;
  readonly #categories: number;
  readonly #numbers: number;
  readonly #room: number;
  readonly #cosines: number;
  readonly #nameCosines: number;
  #queries: PlacedVectors = { values: 0, scales: 0, count: 0 };
  #group = -1;

  constructor(kernel: ScoringKernel, terms: number, signal: VectorSignal, model: Exemplars) {
    this.#kernel = kernel;
    this.#model = model;
    this.#count = model.tightness.length;
    const bytes = padded(this.#count) * 4;
    this.#term = (term) => terms + (TERM[signal] + term) * bytes;
    this.#nameTerm = terms + TERM.name * bytes;
    this.#vectors = placeVectors(this.#kernel, model.vectors);
    this.#names = model.names && placeVectors(this.#kernel, model.names);
    this.#categories = kernel.put(model.categories);
    this.#numbers = kernel.reserve(bytes);
    this.#room = kernel.reserve(NEIGHBOURS ** 2 * 4);
    this.#cosines = kernel.reserve(GROUP * this.#vectors.count * 4);
    this.#nameCosines = kernel.reserve(model.names ? GROUP * bytes : 0);
    this.neighbours = { count: 0, positions: kernel.reserve(NEIGHBOURS * 4), weights: kernel.reserve(NEIGHBOURS * 4) };
  }

  /** Takes the vectors of a batch. Call it inside `scoped`. */
  load(matrix: Matrix): void {
    this.#queries = placeVectors(this.#kernel, unitVectors(matrix, this.#model.space));
    this.#group = -1;
  }

  /**
   * Scores an item of the batch, and returns its cosine with the nearest known exemplar or name.
   * An item never meets its own guessed label; with `heldOut`, neither its own known one.
   */
  write(item: number, heldOut: boolean, floats: Float32Array, integers: Int32Array): number {
    const { call } = this.#kernel;
    const { vectors, categories, labels } = this.#model;
    const [known, bytes] = [categories.length, padded(this.#count) * 4];
    this.#compareGroup(item);
    const row = this.#cosines + (item % GROUP) * this.#vectors.count * 4;
    floats.fill(LEFT_OUT, row / 4 + vectors.rows, row / 4 + this.#vectors.count);
    for (let at = row / 4 + (heldOut ? 0 : known), end = row / 4 + vectors.rows; at < end; at++) {
      if (floats[at] > SAME) floats[at] = LEFT_OUT;
    }
    floats.fill(0, this.#term(0) / 4, this.#term(EXEMPLAR_TERM.taught + 1) / 4);
    let closest = -1;
    if (this.#names) {
      const names = (this.#nameCosines + (item % GROUP) * bytes) / 4;
      floats.copyWithin(this.#nameTerm / 4, names, names + this.#count);
      closest = call.maximum(this.#nameTerm, bytes);
    }
    const { positions, weights } = this.neighbours;
    if (known > 0) {
      closest = Math.max(closest, this.#compareCategories(row, floats));
      // The padding of the known ones holds unlabelled items.
      const hidden = floats.slice(row / 4 + known, row / 4 + padded(known));
      floats.fill(LEFT_OUT, row / 4 + known, row / 4 + padded(known));
      const local = this.#term(EXEMPLAR_TERM.local) / 4;
      for (let rank = this.#weigh(row, known, KNOWN_RIDGE) - 1; rank >= 0; rank--) {
        floats[local + categories[integers[positions / 4 + rank]]] += floats[weights / 4 + rank];
      }
      floats.set(hidden, row / 4 + known);
    }
    this.neighbours.count = vectors.rows > known || labels ? this.#weigh(row, vectors.rows, GUESSED_RIDGE) : 0;
    const taught = this.#term(EXEMPLAR_TERM.taught) / 4;
    for (let rank = 0; labels && rank < this.neighbours.count; rank++) {
      const neighbour = integers[positions / 4 + rank];
      for (let at = labels.starts[neighbour]; at < labels.starts[neighbour + 1]; at++) {
        floats[taught + labels.indexes[at]] += floats[weights / 4 + rank] * labels.values[at];
      }
    }
    return closest;
  }

  #compareGroup(item: number): void {
    const first = item - (item % GROUP);
    if (first === this.#group) return;
    this.#group = first;
    const bytes = this.#model.vectors.columns * 2;
    const { values, scales, count } = this.#queries;
    const compare = (others: PlacedVectors, out: number): void =>
      this.#kernel.call.cosines(
        values + first * bytes,
        scales + first * 4,
        Math.min(GROUP, count - first),
        others.values,
        others.scales,
        others.count,
        bytes,
        out,
      );
    compare(this.#vectors, this.#cosines);
    if (this.#names) compare(this.#names, this.#nameCosines);
  }

  /** Writes the `nearest` and `centre` terms, and returns the largest cosine. */
  #compareCategories(row: number, floats: Float32Array): number {
    const { categories, tightness } = this.#model;
    const [nearest, centre] = [this.#term(EXEMPLAR_TERM.nearest) / 4, this.#term(EXEMPLAR_TERM.centre) / 4];
    const numbers = this.#numbers / 4;
    floats.fill(0, numbers, numbers + this.#count);
    this.#kernel.call.byCategory(row, this.#categories, categories.length, nearest * 4, centre * 4, this.#numbers);
    let [seen, nearestSum, centreSum] = [0, 0, 0];
    for (let category = 0; category < this.#count; category++) {
      const number = floats[numbers + category];
      if (number === 0) continue;
      // The length that a sum of that many of the category's vectors has.
      floats[centre + category] /= Math.sqrt(number * (1 + (number - 1) * tightness[category]));
      seen++;
      nearestSum += floats[nearest + category];
      centreSum += floats[centre + category];
    }
    // Having no exemplar speaks neither for a category nor against it.
    for (let category = 0; seen > 0 && seen < this.#count && category < this.#count; category++) {
      if (floats[numbers + category] > 0) continue;
      floats[nearest + category] = nearestSum / seen;
      floats[centre + category] = centreSum / seen;
    }
    return this.#kernel.call.maximum(nearest * 4, padded(this.#count) * 4);
  }

  /** Finds the nearest of the first `count` exemplars and weighs their labels. Returns how many it found. */
  #weigh(row: number, count: number, ridge: number): number {
    const { call } = this.#kernel;
    const { positions, weights } = this.neighbours;
    const found = call.largest(row, padded(count) * 4, LEFT_OUT, NEIGHBOURS, positions, weights);
    const { values, scales } = this.#vectors;
    call.weighNeighbours(positions, weights, found, values, scales, this.#model.vectors.columns * 2, ridge, this.#room);
    return found;
  }
}
