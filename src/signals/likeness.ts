import { type Item, itemText, type Signal } from "../catalog/item.ts";
import { hashText } from "../learn/folds.ts";
import { type Matrix, zeros } from "../learn/matrix.ts";
import { allCosines, unitVectors } from "../learn/unit-vectors.ts";
import type { Features } from "./features.ts";
import { readVectors, sourceOf } from "./item-vectors.ts";
import { splitWords } from "./words/tokens.ts";

const WORD_COLUMNS = 1024;

/** Each word falls into one column, with a sign, which keeps the cosines between texts about right. */
function wordVectors(items: readonly Item[]): Matrix {
  const vectors = zeros(items.length, WORD_COLUMNS);
  const words = items.map((item) => new Set(splitWords(itemText(item))));
  const uses = new Map<string, number>();
  for (const word of words.flatMap((some) => [...some])) uses.set(word, (uses.get(word) ?? 0) + 1);
  for (const [item, some] of words.entries()) {
    for (const word of some) {
      const hash = hashText(word);
      const rarity = Math.log(1 + items.length / (uses.get(word) ?? 1));
      vectors.values[item * WORD_COLUMNS + (hash % WORD_COLUMNS)] += hash >>> 31 ? rarity : -rarity;
    }
  }
  return vectors;
}

/** How alike each two items are, from 0 to 1, over those of the signals that can be had. */
export async function likenesses(
  items: readonly Item[],
  signals: readonly Signal[],
  features: Features,
): Promise<Matrix> {
  const views = [wordVectors(items)];
  const encoders = {
    meaning: signals.includes("meaning") ? await features.chooseTextEncoder(items.map(itemText), []) : undefined,
    picture: signals.includes("picture") ? await features.choosePictureEncoder() : undefined,
  };
  for (const signal of ["meaning", "picture"] as const) {
    const encoder = encoders[signal];
    if (encoder)
      views.push(
        await readVectors(
          signal,
          encoder,
          items.map((item) => sourceOf(signal, item)),
          features,
        ),
      );
  }
  const alike = zeros(items.length, items.length);
  for (const view of views) {
    const { values } = allCosines(unitVectors(view));
    for (let at = 0; at < values.length; at++) alike.values[at] += values[at] / views.length;
  }
  // Squared, so that a loose likeness to many counts for less than a close one to a few.
  return { ...alike, values: alike.values.map((cosine) => Math.max(0, cosine) ** 2) };
}
