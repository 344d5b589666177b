import { toFloats } from "../../collection/vectors.ts";
import { Kernel } from "../../io/kernel.ts";
import type { EncoderSpec } from "../../signals/features.ts";
import type { ItemVector } from "../store/search-dialect.ts";
import { type Arrays, allocate, BLOCK, bytesOf, fill, pack, unpack } from "./packing.ts";

// A sketch is the signs of a vector's difference from its block's centre, with one scale (RaBitQ, Gao and Long 2024).
// It is a thirtieth of the vector's size, so all are in memory, and a search reads the vectors of its best few only.

const SHAPE = {
  scale: Float32Array,
  /** As in the block of attributes, when the vector was made. */
  edition: Int32Array,
  /** The revision that first had a vector of the item. */
  since: Float64Array,
};

/** The estimate for an item that has no vector. */
export const NO_VECTOR = -2;

// Keeps the centre of a block that starts with a few items from sitting on them.
const CENTRE_PRIOR = 8;

interface StoredSketches {
  readonly arrays: Readonly<Record<keyof typeof SHAPE, Uint8Array>>;
  readonly centre: Uint8Array;
  readonly signs: Uint8Array;
}

interface SketchKernel {
  estimate(
    signs: number,
    scales: number,
    count: number,
    words: number,
    planes: number,
    step: number,
    offset: number,
    out: number,
  ): void;
}

function wordsFor(dimensions: number): number {
  return Math.ceil(dimensions / 64);
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** A stored block with these items of it added or replaced. */
export function sketchBlock(
  data: Uint8Array | undefined,
  items: readonly (ItemVector & { edition: number })[],
  revision: number,
): Uint8Array {
  const dimensions = items[0].vector.length;
  const width = wordsFor(dimensions) * 8;
  const stored = data && unpack<StoredSketches>(data);
  const arrays = allocate(SHAPE, BLOCK);
  const signs = stored ? new Uint8Array(stored.signs) : new Uint8Array(BLOCK * width);
  const centre = stored ? toFloats(stored.centre) : new Float32Array(dimensions);
  if (stored) fill(arrays, stored.arrays);
  else {
    for (const { vector } of items)
      for (let at = 0; at < dimensions; at++) centre[at] += vector[at] / (items.length + CENTRE_PRIOR);
  }
  for (const { key, vector, edition } of items) {
    const position = key % BLOCK;
    const start = position * width;
    signs.fill(0, start, start + width);
    let [squares, magnitudes] = [0, 0];
    for (let at = 0; at < dimensions; at++) {
      const difference = vector[at] - centre[at];
      squares += difference * difference;
      magnitudes += Math.abs(difference);
      if (difference > 0) signs[start + (at >> 3)] |= 1 << (at & 7);
    }
    arrays.scale[position] = magnitudes > 0 ? squares / magnitudes : 0;
    arrays.edition[position] = edition + 1;
    arrays.since[position] ||= revision;
  }
  return pack({ arrays, centre, signs });
}

/** The sketches of one encoder's vectors. */
export class Sketches {
  readonly encoder: EncoderSpec;
  /** Of the newest block. */
  revision = 0;
  readonly #kernel = new Kernel<SketchKernel>("sketch");
  readonly #blocks = new Map<
    number,
    Arrays<typeof SHAPE> & { centre: Float32Array; signs: number; scales: number; newest: number }
  >();

  constructor(encoder: EncoderSpec) {
    this.encoder = encoder;
  }

  get isEmpty(): boolean {
    return this.#blocks.size === 0;
  }

  load(block: number, revision: number, data: Uint8Array): void {
    const stored = unpack<StoredSketches>(data);
    const arrays = allocate(SHAPE, BLOCK);
    fill(arrays, stored.arrays);
    const { signs, scales } = this.#blocks.get(block) ?? {
      signs: this.#kernel.reserve(stored.signs.length),
      scales: this.#kernel.reserve(arrays.scale.byteLength),
    };
    this.#kernel.view(Uint8Array, signs, stored.signs.length).set(stored.signs);
    this.#kernel.view(Uint8Array, scales, arrays.scale.byteLength).set(bytesOf(arrays.scale));
    this.#blocks.set(block, { ...arrays, centre: toFloats(stored.centre), signs, scales, newest: revision });
    this.revision = Math.max(this.revision, revision);
  }

  editions(block: number): Int32Array | undefined {
    return this.#blocks.get(block)?.edition;
  }

  /** Writes each item's estimated dot product with the query at its key, for the vectors there were at that revision. */
  estimate(query: Float32Array, revision: number, out: Float32Array): void {
    const words = wordsFor(query.length);
    const { planes, step } = quantise(query, words);
    const kernel = this.#kernel;
    kernel.scoped(() => {
      const [address, estimates] = [kernel.put(planes), kernel.reserve(BLOCK * 4)];
      for (let start = 0; start < out.length; start += BLOCK) {
        const block = this.#blocks.get(start / BLOCK);
        if (!block) {
          out.fill(NO_VECTOR, start, start + BLOCK);
          continue;
        }
        const offset = dot(query, block.centre);
        kernel.call.estimate(block.signs, block.scales, BLOCK, words, address, step, offset, estimates);
        out.set(kernel.view(Float32Array, estimates, BLOCK), start);
        if (block.newest <= revision) continue;
        for (let at = 0; at < BLOCK; at++) if (block.since[at] > revision) out[start + at] = NO_VECTOR;
      }
    });
  }
}

/** Rounds each value to an odd multiple of `step`, from -7 to 7. */
function quantise(query: Float32Array, words: number): { planes: Uint8Array; step: number } {
  // The spacing of eight levels with the least error on normally distributed values is 0.586 deviations.
  const step = (0.293 * Math.hypot(...query)) / Math.sqrt(query.length) || 1;
  const planes = new Uint8Array(words * 24);
  for (let at = 0; at < words * 64; at++) {
    // The padding alternates between 1 and -1, and so adds nothing.
    const level = at < query.length ? Math.min(7, Math.max(0, Math.floor(query[at] / (2 * step)) + 4)) : 3 + (at & 1);
    for (let plane = 0; plane < 3; plane++) {
      planes[(at >> 6) * 24 + plane * 8 + ((at & 63) >> 3)] |= ((level >> plane) & 1) << (at & 7);
    }
  }
  return { planes, step };
}
