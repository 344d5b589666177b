import type { Collection } from "../../collection/collection.ts";
import { readContent, readSources } from "../../collection/items.ts";
import type { VectorSignal } from "../../collection/store/tables.ts";
import { encoderName, itemVectors } from "../../collection/vectors.ts";
import { row } from "../../learn/matrix.ts";
import type { Features } from "../../signals/features.ts";
import { searchDialect } from "../store/search-dialect.ts";
import { readEncoders } from "./encoders.ts";
import { BLOCK, blockOf } from "./packing.ts";
import type { SearchIndex } from "./search-index.ts";
import { sketchBlock } from "./sketches.ts";

/**
 * The keys of the items that lack a vector, by block. Pictures are read only once they are published:
 * a catalogue of a million URLs must not start a million downloads.
 */
export function lackingVectors({ columns, sketches }: SearchIndex, signal: VectorSignal): number[][] {
  const { state, edition, publishedAt, hasPicture } = columns.attributes;
  const blocks: number[][] = [];
  for (let start = 0; start < columns.size; start += BLOCK) {
    const done = sketches[signal]?.editions(start / BLOCK);
    const keys: number[] = [];
    for (let key = start; key < start + BLOCK; key++) {
      const wanted = signal === "meaning" ? state[key] : publishedAt[key] && hasPicture[key];
      if (wanted && done?.[key - start] !== edition[key]) keys.push(key);
    }
    if (keys.length > 0) blocks.push(keys);
  }
  return blocks;
}

/** Computes and stores the vectors of items of one block, and adds their sketches to the index. */
export async function embedItems(
  collection: Collection,
  features: Features,
  signal: VectorSignal,
  keys: readonly number[],
): Promise<void> {
  const { db } = collection;
  const encoder = (await readEncoders(db))[signal];
  if (!encoder) return;
  const items = await readContent(db, keys);
  const vectors = await itemVectors(collection, features, signal, encoder, items, await readSources(collection));
  const embedded = items.flatMap(({ key, edition }, at) =>
    vectors.problems[at] ? [] : { key, edition, vector: row(vectors, at) },
  );
  if (embedded.length === 0) return;
  const [block, name] = [blockOf(keys[0]), encoderName(encoder)];
  await collection.write(async ({ tx, revision }) => {
    const current = (await readEncoders(tx))[signal];
    if (!current || encoderName(current) !== name) return;
    const stored = await tx
      .deleteFrom("searchSketches")
      .where((where) => where.and({ signal, block }))
      .returning(["encoder", "data"])
      .executeTakeFirst();
    const data = sketchBlock(stored?.encoder === name ? stored.data : undefined, embedded, revision);
    await tx.insertInto("searchSketches").values({ signal, block, revision, encoder: name, data }).execute();
    await searchDialect(collection.dialect).writeVectors?.(tx, signal, embedded);
  });
}
