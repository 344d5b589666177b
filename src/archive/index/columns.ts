import { ATTRIBUTES, facetCodes, type StoredBlock } from "./block.ts";
import { type Arrays, allocate, BLOCK, fill, unpack } from "./packing.ts";

/** One value for each item key. Where it is negative, the item has several: they are in `lists`. */
export interface Column {
  codes: Int32Array;
  readonly lists: Map<number, number[]>;
}

export interface FacetColumn extends Column {
  /** By code. Code 0 is no value. */
  readonly values: string[];
  readonly codeOf: Map<string, number>;
}

export const SEVERAL = -1;

/** The blocks of the index, joined into arrays that are indexed by item key. */
export class Columns {
  /** Above every key. */
  size = 0;
  lastKey = 0;
  lastPublishedAt = 0;
  attributes: Arrays<typeof ATTRIBUTES> = allocate(ATTRIBUTES, 0);
  readonly categories: Column = { codes: new Int32Array(0), lists: new Map() };
  readonly facets = new Map<string, FacetColumn>();

  /** Makes room up to that block. */
  reserve(block: number): void {
    const size = (block + 1) * BLOCK;
    if (size <= this.size) return;
    const attributes = allocate(ATTRIBUTES, size);
    fill(attributes, this.attributes);
    for (const column of [this.categories, ...this.facets.values()]) {
      const codes = new Int32Array(size);
      codes.set(column.codes);
      column.codes = codes;
    }
    this.attributes = attributes;
    this.size = size;
  }

  load(block: number, data: Uint8Array): void {
    this.reserve(block);
    const start = block * BLOCK;
    const stored = unpack<StoredBlock>(data);
    fill(this.attributes, stored.attributes, start);
    const { categoryKey, publishedAt, edition } = this.attributes;
    for (let key = start; key < start + BLOCK; key++) {
      if (edition[key] && key > this.lastKey) this.lastKey = key;
      if (publishedAt[key] > this.lastPublishedAt) this.lastPublishedAt = publishedAt[key];
    }
    this.categories.codes.set(categoryKey.subarray(start, start + BLOCK), start);
    for (const [at, others] of stored.otherCategories) addValues(this.categories, start + at, others);

    for (const { codes } of this.facets.values()) codes.fill(0, start, start + BLOCK);
    for (const { field, values, codes, more } of stored.facets) {
      const column = this.#facet(field);
      const shared = [0, ...values.map((value) => codeFor(column, value))];
      const local = facetCodes(codes);
      for (let at = 0; at < BLOCK; at++) column.codes[start + at] = shared[local[at]];
      for (const [at, rest] of more)
        addValues(
          column,
          start + at,
          rest.map((code) => shared[code]),
        );
    }
  }

  #facet(field: string): FacetColumn {
    const column = this.facets.get(field) ?? {
      codes: new Int32Array(this.size),
      lists: new Map(),
      values: [""],
      codeOf: new Map(),
    };
    this.facets.set(field, column);
    return column;
  }
}

function codeFor({ values, codeOf }: FacetColumn, value: string): number {
  const code = codeOf.get(value) ?? values.push(value) - 1;
  codeOf.set(value, code);
  return code;
}

function addValues({ codes, lists }: Column, key: number, more: readonly number[]): void {
  lists.set(key, [codes[key], ...more]);
  codes[key] = SEVERAL;
}
