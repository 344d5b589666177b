import { itemText } from "../catalog/item.ts";
import { pickRows, row, zeros } from "../learn/matrix.ts";
import type { EncoderSpec, Features, PictureVectors } from "../signals/features.ts";
import type { Collection } from "./collection.ts";
import { chunks, type ItemContent, pictureOf, type Sources, toItem } from "./items.ts";
import type { Db } from "./store/dialect.ts";
import type { VectorSignal } from "./store/tables.ts";

const ROWS_A_WRITE = 500;

export function encoderName({ name, revision, precision, size }: EncoderSpec): string {
  return [name, revision, precision, size ?? ""].join(" ").trim();
}

export function toFloats(bytes: Uint8Array): Float32Array {
  // Copied, because a driver's bytes need not be aligned.
  return new Float32Array(new Uint8Array(bytes).buffer);
}

export async function readVectors(
  db: Db,
  signal: VectorSignal,
  encoder: EncoderSpec,
  itemKeys: readonly number[],
): Promise<Map<number, Float32Array>> {
  const vectors = new Map<number, Float32Array>();
  for (const keys of chunks(itemKeys, 2000)) {
    const rows = await db
      .selectFrom("vectors")
      .select(["itemKey", "vector"])
      .where("itemKey", "in", keys)
      .where("signal", "=", signal)
      .where("encoder", "=", encoderName(encoder))
      .execute();
    for (const { itemKey, vector } of rows) vectors.set(itemKey, toFloats(vector));
  }
  return vectors;
}

/** These items' vectors, a row each. Those not stored yet are computed and stored. For pictures, every item has one. */
export async function itemVectors(
  collection: Collection,
  features: Features,
  signal: VectorSignal,
  encoder: EncoderSpec,
  items: readonly ItemContent[],
  sources: Sources,
): Promise<PictureVectors> {
  const vectors = await readVectors(
    collection.db,
    signal,
    encoder,
    items.map(({ key }) => key),
  );
  const missing = items.filter(({ key }) => !vectors.has(key));
  const problems = new Map<number, string | undefined>();
  let columns = vectors.values().next().value?.length ?? 0;
  if (missing.length > 0) {
    const inputs = missing.map((item) => inputOf(signal, item, sources));
    const computed = await compute(features, signal, encoder, inputs);
    columns = computed.columns;
    for (const [at, { key }] of missing.entries()) {
      if (computed.problems[at]) problems.set(key, computed.problems[at]);
      else vectors.set(key, row(computed, at));
    }
    const fresh = missing.filter(({ key }) => vectors.has(key));
    for (const some of chunks(fresh, ROWS_A_WRITE)) await store(collection, signal, encoder, some, vectors);
  }
  const matrix = zeros(items.length, columns);
  for (const [at, { key }] of items.entries()) matrix.values.set(vectors.get(key) ?? [], at * columns);
  return { ...matrix, problems: items.map(({ key }) => problems.get(key)) };
}

/**
 * Features that keep the vectors of these items in the store, so that training, sorting and search compute each once,
 * on whichever worker. The items are looked through at each call.
 */
export function storedFeatures(
  collection: Collection,
  features: Features,
  items: Iterable<ItemContent>,
  sources: Sources,
): Features {
  const through =
    (signal: VectorSignal) =>
    async (encoder: EncoderSpec, inputs: readonly string[]): Promise<PictureVectors> => {
      const wanted = new Set(inputs);
      const owners: ItemContent[] = [];
      const places = new Map<string, number>();
      for (const item of items) {
        const input = inputOf(signal, item, sources);
        if (wanted.has(input)) places.set(input, owners.push(item) - 1);
      }
      // Such as the names of categories.
      if (owners.length === 0 || places.size < wanted.size) return compute(features, signal, encoder, inputs);
      const vectors = await itemVectors(collection, features, signal, encoder, owners, sources);
      const rows = inputs.map((input) => places.get(input) as number);
      return { ...pickRows(vectors, rows), problems: rows.map((at) => vectors.problems[at]) };
    };
  return { ...features, texts: through("meaning"), pictures: through("picture") };
}

function inputOf(signal: VectorSignal, item: ItemContent, sources: Sources): string {
  return signal === "meaning" ? itemText(toItem(item, sources)) : (pictureOf(item, sources) ?? "");
}

async function compute(
  features: Features,
  signal: VectorSignal,
  encoder: EncoderSpec,
  inputs: readonly string[],
): Promise<PictureVectors> {
  return { problems: [], ...(await features[signal === "meaning" ? "texts" : "pictures"](encoder, inputs)) };
}

function store(
  collection: Collection,
  signal: VectorSignal,
  spec: EncoderSpec,
  items: readonly ItemContent[],
  vectors: ReadonlyMap<number, Float32Array>,
): Promise<void> {
  return collection.writeUnsynced(async ({ tx, revision }) => {
    const current = await tx
      .selectFrom("items")
      .select(["key", "edition"])
      .where(
        "key",
        "in",
        items.map(({ key }) => key),
      )
      .execute();
    const editions = new Map(current.map(({ key, edition }) => [key, edition]));
    const rows = items
      .filter(({ key, edition }) => editions.get(key) === edition)
      .map(({ key }) => {
        const { buffer, byteOffset, byteLength } = vectors.get(key) as Float32Array;
        return {
          itemKey: key,
          signal,
          encoder: encoderName(spec),
          revision,
          vector: new Uint8Array(buffer, byteOffset, byteLength),
        };
      });
    await collection.dialect.insertRows(tx, "vectors", rows, { skipExisting: true });
  });
}
