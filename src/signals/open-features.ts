import { isInputError } from "../catalog/errors.ts";
import { cachePath } from "../io/cache-folder.ts";
import type { Runtime } from "../io/runtime.ts";
import { DINOV2, ENGLISH, GIST, GIST_SIZE, MULTILINGUAL } from "./encoder-specs.ts";
import { type EncoderKind, readConfig } from "./encoders/checkpoint.ts";
import { encoderKey, type LocalEncoder, patchGrid } from "./encoders/local-encoder.ts";
import { locateEncoder, namedEncoder } from "./encoders/locate.ts";
import type { Encoding } from "./encoding.ts";
import type { EncoderSpec, Features } from "./features.ts";
import { GIST_COLUMNS } from "./gist/filters.ts";
import { detectLanguage } from "./language.ts";
import { pictureVectors } from "./picture-vectors.ts";
import { textVectors } from "./text-vectors.ts";

/** Each is a hub name (`owner/model` or `owner/model@revision`) or a folder. `pictureEncoder` may also be "gist". */
export interface EncoderOptions {
  readonly textEncoder?: string;
  readonly pictureEncoder?: string;
}

const BATCH_PATCHES = 256;
const MAX_BATCH = 8;
const WITHOUT = { text: "Text is read by its words alone.", picture: "Pictures are read by their texture (GIST)." };

/** Nothing is loaded until a method needs it. */
export function openFeatures(runtime: Runtime, options: EncoderOptions = {}): Features {
  const named = { text: options.textEncoder, picture: options.pictureEncoder };
  const located = new Map<string, Promise<{ encoder: LocalEncoder; config: ReturnType<typeof readConfig> }>>();
  const chosen = new Map<EncoderSpec, Promise<EncoderSpec | undefined>>();

  function locate(kind: EncoderKind, spec: EncoderSpec): NonNullable<ReturnType<typeof located.get>> {
    const key = `${kind} ${encoderKey(spec)}`;
    const found =
      located.get(key) ??
      locateEncoder(kind, spec, named[kind], runtime).then((encoder) => ({
        encoder,
        config: readConfig(encoder.folder, kind),
      }));
    located.set(key, found);
    found.catch(() => located.delete(key));
    return found;
  }

  /** An encoder that the user asked for must be there. */
  async function chooseNamed(kind: EncoderKind, name: string): Promise<EncoderSpec> {
    return (await locate(kind, await namedEncoder(kind, name, runtime))).encoder.spec;
  }

  /** A default one may be missing, which is said once. */
  function chooseDefault(kind: EncoderKind, spec: EncoderSpec): Promise<EncoderSpec | undefined> {
    const choice =
      chosen.get(spec) ??
      locate(kind, spec).then(
        () => spec,
        (error) => {
          if (!isInputError(error)) throw error;
          runtime.notice(`${WITHOUT[kind]} ${error.message}`);
          return undefined;
        },
      );
    chosen.set(spec, choice);
    return choice;
  }

  async function encoding(spec: EncoderSpec, columns: number): Promise<Encoding> {
    const caches = runtime.cache ? await import("./vector-cache.ts") : undefined;
    return {
      runtime,
      cache: caches?.sharedVectorCache(cachePath("vectors", "vectors.sqlite")),
      key: encoderKey(spec),
      columns,
    };
  }

  return {
    async chooseTextEncoder(texts, names) {
      if (named.text) return chooseNamed("text", named.text);
      const english = (await detectLanguage(texts)) === "en" && (await detectLanguage(names)) === "en";
      return chooseDefault("text", english ? ENGLISH : MULTILINGUAL);
    },

    async choosePictureEncoder() {
      if (named.picture === GIST.name) return GIST;
      return named.picture ? chooseNamed("picture", named.picture) : ((await chooseDefault("picture", DINOV2)) ?? GIST);
    },

    async texts(spec, texts) {
      const { encoder, config } = await locate("text", spec);
      return textVectors(await encoding(spec, config.hidden_size), encoder, texts);
    },

    async pictures(spec, pictures) {
      if (spec.name === GIST.name) {
        const thread = runtime.pool.module<typeof import("./gist/gist.thread.ts")>("gist");
        const size = spec.size ?? GIST_SIZE;
        return pictureVectors(
          await encoding(spec, GIST_COLUMNS),
          { batchSize: MAX_BATCH, encode: (files) => thread.encode({ size, files }) },
          pictures,
        );
      }
      const { encoder, config } = await locate("picture", spec);
      const thread = runtime.pool.module<typeof import("./encoders/picture-encoder.thread.ts")>("picture-encoder");
      const batchSize = Math.min(MAX_BATCH, Math.ceil(BATCH_PATCHES / patchGrid(spec, config) ** 2));
      return pictureVectors(
        await encoding(spec, 2 * config.hidden_size),
        { batchSize, encode: (files) => thread.encode({ encoder, files }) },
        pictures,
      );
    },
  };
}
