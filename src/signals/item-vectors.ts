import { type Item, itemText } from "../catalog/item.ts";
import { type Matrix, row, zeros } from "../learn/matrix.ts";
import type { EncoderSpec, Features } from "./features.ts";

export const VECTOR_SIGNALS = ["meaning", "picture"] as const;
export type VectorSignal = (typeof VECTOR_SIGNALS)[number];

/** One row for each item, of zeros where it has nothing to read. */
export interface ItemVectors extends Matrix {
  readonly problems: readonly (string | undefined)[];
}

const READABLE = /[\p{L}\p{N}]/u;

/** What a signal reads of an item, if there is anything. */
export function sourceOf(signal: VectorSignal, item: Item): string | undefined {
  if (signal === "picture") return item.picture || undefined;
  const text = itemText(item);
  return READABLE.test(text) ? text : undefined;
}

export async function readVectors(
  signal: VectorSignal,
  encoder: EncoderSpec,
  sources: readonly (string | undefined)[],
  features: Features,
): Promise<ItemVectors> {
  const present = sources.filter((source) => source !== undefined);
  const found: Matrix & Partial<ItemVectors> = await (signal === "picture"
    ? features.pictures(encoder, present)
    : features.texts(encoder, present));
  const vectors = zeros(sources.length, found.columns);
  let next = 0;
  const problems = sources.map((source, at) => {
    if (source === undefined) return undefined;
    const index = next++;
    vectors.values.set(row(found, index), at * found.columns);
    return found.problems?.[index];
  });
  return { ...vectors, problems };
}
