import { join } from "node:path";
import { number } from "../../src/catalog/figures.ts";
import { withRuntime } from "../../src/io/runtime.ts";
import { DINOV2, ENGLISH, GIST, MULTILINGUAL } from "../../src/signals/encoder-specs.ts";
import type { EncoderSpec } from "../../src/signals/features.ts";
import { openFeatures } from "../../src/signals/open-features.ts";
import { openSet, readTable } from "../sets.ts";
import type { Bench, Measure, Row } from "../suite.ts";

const CASES: readonly (readonly [work: string, set: string, spec: EncoderSpec, items: number])[] = [
  ["titles, English", "pricerunner", ENGLISH, 6000],
  ["titles, multilingual", "mercadona-es", MULTILINGUAL, 2000],
  ["pictures, 140 px", "coldstorage", DINOV2, 800],
  ["pictures, 224 px", "coldstorage", { ...DINOV2, size: 224 }, 200],
  ["pictures, GIST", "coldstorage", GIST, 2500],
];

/** From a new pool to the first vector, and then the steady rate, with no cached vector. */
async function time(spec: EncoderSpec, inputs: readonly string[]): Promise<string> {
  const kind = spec.size ? "pictures" : "texts";
  // The download and the building of the graph happen once, and are not timed.
  await withRuntime({ cache: false }, (runtime) => openFeatures(runtime)[kind](spec, inputs.slice(0, 1)));
  return withRuntime({ cache: false }, async (runtime) => {
    const features = openFeatures(runtime);
    const seconds = async (some: readonly string[]): Promise<number> => {
      const began = performance.now();
      await features[kind](spec, some);
      return (performance.now() - began) / 1000;
    };
    const first = await seconds(inputs.slice(0, 1));
    await seconds(inputs.slice(1, inputs.length / 10));
    const rest = inputs.slice(inputs.length / 10);
    const rate = Math.round(rest.length / (await seconds(rest)));
    return `${number(rate)} a second; the first after ${first.toFixed(2)} s`;
  });
}

export default function encoders(bench: Bench): Measure[] {
  return CASES.map(([work, name, spec, items]) => ({
    id: "encoders",
    set: name,
    async run(): Promise<Row> {
      const set = await openSet(bench, name);
      const inputs = readTable(set.test).map(({ title, image }) => (spec.size ? join(set.folder, image) : title));
      return { work: `${work} (${name})`, ours: await time(spec, [...new Set(inputs)].slice(0, items)) };
    },
  }));
}
