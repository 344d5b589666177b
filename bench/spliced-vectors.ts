import { embedItems } from "../src/archive/index/embed.ts";
import { planVectors } from "../src/archive/index/jobs.ts";
import { dot } from "../src/archive/index/sketches.ts";
import { withRuntime } from "../src/io/runtime.ts";
import { row, zeros } from "../src/learn/matrix.ts";
import { ENGLISH } from "../src/signals/encoder-specs.ts";
import { openFeatures } from "../src/signals/open-features.ts";
import { splicedCaptions } from "./search-data.ts";
import { withArchive } from "./search-server.ts";
import type { Bench } from "./suite.ts";

/**
 * Gives each generated photo the direction between the vectors of its caption's two halves. There are few halves, where
 * encoding a million captions would take a quarter of an hour.
 */
export function storeSplicedVectors(bench: Bench, data: string, count: number): Promise<void> {
  const places = new Map<string, number>();
  const pairs = Array.from(splicedCaptions(bench, count), ({ halves }) =>
    halves.map((half) => places.get(half) ?? places.set(half, places.size).size - 1),
  );
  return withRuntime({}, (runtime) =>
    withArchive(data, async ({ collection, index }) => {
      const features = openFeatures(runtime);
      const halves = await features.texts(ENGLISH, [...places.keys()]);
      for (const { itemKeys } of await planVectors(index, { runtime, features }, "meaning")) {
        const vectors = zeros(itemKeys.length, halves.columns);
        for (const [at, key] of itemKeys.entries()) {
          const [vector, start, end] = [row(vectors, at), ...pairs[key - 1].map((place) => row(halves, place))];
          const length = Math.sqrt(2 + 2 * dot(start, end));
          for (let column = 0; column < vector.length; column++)
            vector[column] = (start[column] + end[column]) / length;
        }
        // The items of a batch are read in the order of their keys.
        await embedItems(collection, { ...features, texts: async () => vectors }, "meaning", itemKeys);
      }
    }),
  );
}
