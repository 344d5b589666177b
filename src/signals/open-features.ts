import type { Runtime } from "../io/runtime.ts";
import { DINOV2, ENGLISH, GIST, GIST_SIZE, MULTILINGUAL } from "./encoder-specs.ts";
import { Encoders } from "./encoders/encoders.ts";
import { patchGrid } from "./encoders/local-encoder.ts";
import { encodings } from "./encoding.ts";
import type { Features } from "./features.ts";
import { GIST_COLUMNS } from "./gist/filters.ts";
import { detectLanguage } from "./language.ts";
import { pictureVectors } from "./picture-vectors.ts";
import { textVectors } from "./text-vectors.ts";

/** Each is a hub name (`owner/model` or `owner/model@revision`) or a folder. `pictureEncoder` may also be "gist". */
export interface EncoderOptions {
  readonly textEncoder?: string;
  readonly pictureEncoder?: string;
}

/** With more rows, a batch's activations no longer fit the processor's cache. */
const BATCH_PATCHES = 256;
const MAX_BATCH = 8;

/** Nothing is loaded until a method needs it. */
export function openFeatures(runtime: Runtime, options: EncoderOptions = {}): Features {
  const text = new Encoders("text", options.textEncoder, runtime);
  const picture = new Encoders("picture", options.pictureEncoder, runtime);
  const openEncoding = encodings(runtime);
  return {
    chooseTextEncoder: (texts, names) =>
      text.choose(async () => {
        const english = (await detectLanguage(texts)) === "en" && (await detectLanguage(names)) === "en";
        return english ? ENGLISH : MULTILINGUAL;
      }),

    async choosePictureEncoder() {
      return options.pictureEncoder === GIST.name ? GIST : ((await picture.choose(async () => DINOV2)) ?? GIST);
    },

    async texts(spec, texts) {
      const encoder = await text.locate(spec);
      return textVectors(await openEncoding("text", spec, encoder.config.hidden_size), encoder, texts);
    },

    async pictures(spec, pictures) {
      if (spec.name === GIST.name) {
        const thread = runtime.pool.module<typeof import("./gist/gist.thread.ts")>("gist");
        return pictureVectors(
          await openEncoding("picture", spec, GIST_COLUMNS),
          { batchSize: MAX_BATCH, encode: (files) => thread.encode({ size: spec.size ?? GIST_SIZE, files }) },
          pictures,
        );
      }
      const encoder = await picture.locate(spec);
      const thread = runtime.pool.module<typeof import("./encoders/picture-encoder.thread.ts")>("picture-encoder");
      const batchSize = Math.min(MAX_BATCH, Math.ceil(BATCH_PATCHES / patchGrid(encoder) ** 2));
      return pictureVectors(
        await openEncoding("picture", spec, 2 * encoder.config.hidden_size),
        { batchSize, encode: (files) => thread.encode({ encoder, files }) },
        pictures,
      );
    },
  };
}
