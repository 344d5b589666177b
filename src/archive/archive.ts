import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { InputError, isInputError } from "../catalog/errors.ts";
import type { Collection } from "../collection/collection.ts";
import { found, NotFoundError } from "../collection/errors.ts";
import { pictureFolders, pictureOf, readSources } from "../collection/items.ts";
import type { ItemRow } from "../collection/store/tables.ts";
import { encoderName } from "../collection/vectors.ts";
import { openRuntime, type Runtime, type RuntimeOptions } from "../io/runtime.ts";
import { row } from "../learn/matrix.ts";
import type { EncoderSpec, Features } from "../signals/features.ts";
import { loadPicture } from "../signals/load-picture.ts";
import { openFeatures } from "../signals/open-features.ts";
import { SearchIndex } from "./index/search-index.ts";
import { dot } from "./index/sketches.ts";
import type { Probe } from "./search/nearest.ts";

const NONSENSE = ["brelt", "mofina", "tugrasco", "xk plov", "danuri selpo", "vorn", "ikalem", "zhufte"];
const RETRY_ENCODER_MS = 60_000;

export interface ArchiveOptions extends Pick<RuntimeOptions, "onNotice" | "allowPrivateHosts"> {
  /** One to share, which the caller closes. */
  readonly runtime?: Runtime;
  /** Stands in for the encoders. */
  readonly features?: Features;
}

/** A collection as it is searched and shown. The caller closes the collection. */
export class Archive {
  readonly collection: Collection;
  readonly index: SearchIndex;
  readonly #runtime: Runtime;
  readonly features: Features;
  readonly #queries = new LRUCache<string, Float32Array>({ max: 2000 });
  readonly #nonsense = new Map<string, Float32Array>();
  #encoderFailedAt = 0;

  constructor(collection: Collection, { runtime, features, ...options }: ArchiveOptions = {}) {
    this.collection = collection;
    // A thread of its own, so that no query waits behind training; and no cache, so that none is kept on disk.
    this.#runtime = runtime ?? openRuntime({ ...options, threads: 1, cache: false });
    this.index = new SearchIndex(collection, this.#runtime);
    this.features = features ?? openFeatures(this.#runtime);
  }

  /** Nothing while no item has a vector, or the encoder cannot be had: words alone then decide. */
  async probeText(text: string): Promise<Probe | undefined> {
    const sketches = this.index.sketches.meaning;
    if (!sketches || sketches.isEmpty || Date.now() < this.#encoderFailedAt + RETRY_ENCODER_MS) return undefined;
    const name = `${encoderName(sketches.encoder)} ${text}`;
    try {
      const vector = this.#queries.get(name) ?? (await this.#encodeQuery(sketches.encoder, text));
      this.#queries.set(name, vector);
      return { signal: "meaning", sketches, vector };
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.#encoderFailedAt = Date.now();
      this.#runtime.notice(`Searching by words alone. ${error.message}`);
      return undefined;
    }
  }

  /**
   * An encoder puts all texts that it cannot read in one corner, along with many short product names. Taking that
   * direction out of a query leaves what it means, and next to nothing of a query that means nothing.
   */
  async #encodeQuery(encoder: EncoderSpec, text: string): Promise<Float32Array> {
    const known = this.#nonsense.get(encoderName(encoder));
    const vectors = await this.features.texts(encoder, known ? [text] : [text, ...NONSENSE]);
    const query = row(vectors, 0);
    const nonsense =
      known ?? query.map((_, at) => NONSENSE.reduce((sum, _, one) => sum + row(vectors, one + 1)[at], 0));
    this.#nonsense.set(encoderName(encoder), nonsense);
    const share = dot(query, nonsense) / dot(nonsense, nonsense);
    return query.map((value, at) => value - share * nonsense[at]);
  }

  async probePicture(bytes: Uint8Array): Promise<Probe | undefined> {
    const sketches = this.index.sketches.picture;
    if (!sketches || sketches.isEmpty) return undefined;
    const folder = await mkdtemp(join(tmpdir(), "shelfmark-"));
    try {
      const file = join(folder, "picture");
      await writeFile(file, bytes);
      const { values, problems } = await this.features.pictures(sketches.encoder, [file]);
      if (problems[0]) throw new InputError(`That picture cannot be read: ${problems[0]}.`);
      return { signal: "picture", sketches, vector: values };
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** The bytes of a picture as the store names it, from nowhere but its source's folder or a permitted address. */
  async readPicture(item: Pick<ItemRow, "picture" | "sourceKey">): Promise<Uint8Array> {
    const sources = await readSources(this.collection);
    const access = { ...this.#runtime, cache: true, pictureFolders: pictureFolders(sources) };
    return loadPicture(access, found(pictureOf(item, sources), "picture")).catch((cause) => {
      // The reason may name folders, which are none of a customer's business.
      throw new NotFoundError("The picture cannot be read at the moment.", undefined, { cause });
    });
  }

  close(): Promise<void> {
    return this.#runtime.pool.close();
  }
}
