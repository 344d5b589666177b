import { shared } from "../../io/shared.ts";
import { BLOCK } from "../../learn/margin.ts";
import type { WeightList } from "../../learn/margin-folds.ts";
import { padded } from "../../learn/scoring-kernel.ts";
import type { Vocabulary } from "../../signals/words/vocabulary.ts";
import type { WordsModel } from "./state.ts";

/** Gathers the weights that the labels gave, and any that the items taught, by feature. */
export function wordsModel(
  vocabulary: Vocabulary,
  categoryCount: number,
  own: readonly WeightList[],
  taught: readonly WeightList[],
): WordsModel {
  const lists = [...own, ...taught];
  const starts = new Int32Array(vocabulary.hashes.length + 1);
  let largest = 1e-3;
  for (const { places, values } of lists) {
    for (let at = 0; at < places.length; at++) {
      starts[((places[at] / BLOCK) | 0) + 1]++;
      largest = Math.max(largest, Math.abs(values[at]));
    }
  }
  for (let feature = 1; feature < starts.length; feature++) starts[feature] += starts[feature - 1];
  const unit = largest / (2 ** 15 - 1);
  const next = starts.slice();
  const entries = shared(new Int32Array(starts[starts.length - 1]));
  for (const [index, { places, categories, values }] of lists.entries()) {
    const offset = index < own.length ? 0 : padded(categoryCount);
    for (let at = 0; at < places.length; at++) {
      const column = offset + categories[places[at] % BLOCK];
      entries[next[(places[at] / BLOCK) | 0]++] = (Math.floor(values[at] / unit + 0.5) << 16) | column;
    }
  }
  // A feature that came once and got no weight counts exactly as one that never came.
  const { hashes, rarities, unseenRarity } = vocabulary;
  const kept = new Int32Array(hashes.length)
    .map((_, at) => at)
    .filter((at) => starts[at + 1] > starts[at] || rarities[at] < unseenRarity);
  const keptStarts = shared(new Int32Array(kept.length + 1));
  for (let at = 0; at < kept.length; at++) keptStarts[at + 1] = starts[kept[at] + 1];
  return {
    vocabulary: {
      hashes: shared(new Uint32Array(kept).map((at) => hashes[at])),
      rarities: shared(new Float32Array(kept.length).map((_, at) => rarities[kept[at]])),
      unseenRarity,
    },
    starts: keptStarts,
    entries,
    unit,
    taught: taught.length > 0,
  };
}
