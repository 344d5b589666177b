import type { StoredStatus } from "../../collection/store/tables.ts";
import { type Arrays, allocate, BLOCK, fill, pack, unpack } from "./packing.ts";

/** What filters, facets and ranking read of each item. Zero means none. */
export const ATTRIBUTES = {
  /** A position in `STATES`. */
  state: Uint8Array,
  publishedAt: Float64Array,
  categoryKey: Int32Array,
  firstDay: Int32Array,
  lastDay: Int32Array,
  titleWords: Uint8Array,
  hasPicture: Uint8Array,
  /** One more than the item's. */
  edition: Int32Array,
  /** Of the texts that are in the full-text index. */
  textHash: Int32Array,
};

export const STATES: readonly (StoredStatus | "withdrawn")[] = [
  "withdrawn",
  "kept",
  "accepted",
  "suggested",
  "review",
  "unsorted",
];

/** An item's further categories and facet values, where it has more than one. */
type Lists<Value> = [position: number, values: Value[]][];

export interface StoredBlock {
  readonly attributes: Readonly<Record<keyof typeof ATTRIBUTES, Uint8Array>>;
  readonly otherCategories: Lists<number>;
  /** A code is a position in `values`, counted from 1. */
  readonly facets: readonly { field: string; values: string[]; codes: ArrayBufferView; more: Lists<number> }[];
}

/** A block while it is being changed. */
export interface Block {
  readonly attributes: Arrays<typeof ATTRIBUTES>;
  readonly otherCategories: Map<number, number[]>;
  /** For each field, each item's values. */
  readonly facets: Map<string, Map<number, string[]>>;
}

export function facetCodes(codes: ArrayBufferView): Int32Array {
  const arrays = { codes: new Int32Array(BLOCK) };
  fill(arrays, { codes });
  return arrays.codes;
}

export function openBlock(data: Uint8Array | undefined): Block {
  const attributes = allocate(ATTRIBUTES, BLOCK);
  if (!data) return { attributes, otherCategories: new Map(), facets: new Map() };
  const stored = unpack<StoredBlock>(data);
  fill(attributes, stored.attributes);
  const facets = stored.facets.map(({ field, values, codes, more }) => {
    const items = new Map<number, string[]>();
    for (const [position, code] of facetCodes(codes).entries()) if (code) items.set(position, [values[code - 1]]);
    for (const [position, rest] of more) items.get(position)?.push(...rest.map((code) => values[code - 1]));
    return [field, items] as const;
  });
  return { attributes, otherCategories: new Map(stored.otherCategories), facets: new Map(facets) };
}

export function packBlock({ attributes, otherCategories, facets }: Block): Uint8Array {
  const coded = [...facets].map(([field, items]) => {
    const dictionary = new Map<string, number>();
    const codeOf = (value: string): number => dictionary.get(value) ?? dictionary.set(value, dictionary.size + 1).size;
    const codes = new Int32Array(BLOCK);
    const more: Lists<number> = [];
    for (const [position, values] of items) {
      codes[position] = codeOf(values[0]);
      if (values.length > 1) more.push([position, values.slice(1).map(codeOf)]);
    }
    return { field, values: [...dictionary.keys()], codes, more };
  });
  return pack({ attributes, otherCategories: [...otherCategories], facets: coded });
}
