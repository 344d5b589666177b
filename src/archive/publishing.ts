import { setImmediate as breathe } from "node:timers/promises";
import type { Collection } from "../collection/collection.ts";
import { chunks } from "../collection/items.ts";
import { readSetting, writeSetting } from "../collection/settings.ts";
import type { StoredStatus } from "../collection/store/tables.ts";
import type { Archive } from "./archive.ts";
import { STATES } from "./index/block.ts";

const KEYS_A_WRITE = 2000;

export type Selection = { readonly keys: readonly number[] } | { readonly statuses: readonly StoredStatus[] };

export interface PublishingCount {
  readonly status: StoredStatus;
  readonly published: number;
  readonly unpublished: number;
}

/** Publishes items, or takes them back. Returns how many changed. */
export async function setPublished(archive: Archive, selection: Selection, published: boolean): Promise<number> {
  const keys = "keys" in selection ? selection.keys : await keysWithStatus(archive, selection.statuses, !published);
  let changed = 0;
  for (const some of chunks(keys, KEYS_A_WRITE)) {
    changed += await writePublished(
      archive.collection,
      some,
      published,
      "statuses" in selection ? selection.statuses : undefined,
    );
    await breathe();
  }
  return changed;
}

async function keysWithStatus({ index }: Archive, statuses: readonly string[], published: boolean): Promise<number[]> {
  const { state, publishedAt } = (await index.current()).columns.attributes;
  const wanted = STATES.map((one) => statuses.includes(one));
  const keys: number[] = [];
  for (let key = 0; key < state.length; key++)
    if (wanted[state[key]] && publishedAt[key] > 0 === published) keys.push(key);
  return keys;
}

function writePublished(
  collection: Collection,
  keys: readonly number[],
  published: boolean,
  statuses: readonly StoredStatus[] | undefined,
): Promise<number> {
  return collection.write(async ({ tx, revision, now }) => {
    // Always later than the last, whatever the servers' clocks say: paging takes it for the order of publication.
    const at = Math.max(now, ((await readSetting<number>(tx, "lastPublishedAt")) ?? 0) + 1);
    await writeSetting(tx, "lastPublishedAt", at);
    const items = await tx
      .selectFrom("items")
      .select(["key", "status", "publishedAt", "withdrawnAt"])
      .where("key", "in", keys)
      .execute();
    const rows = items
      .filter((item) => (item.publishedAt !== null) !== published && (!published || item.withdrawnAt === null))
      // A status may have changed since the keys were listed.
      .filter(({ status }) => statuses?.includes(status) ?? true)
      .map(({ key }) => ({ key, publishedAt: published ? at : null, revision }));
    await collection.dialect.updateRows(tx, "items", rows);
    return rows.length;
  });
}

export async function countPublished({ index }: Archive): Promise<PublishingCount[]> {
  const { state, publishedAt } = (await index.current()).columns.attributes;
  const counts = new Int32Array(2 * STATES.length);
  for (let key = 0; key < state.length; key++) counts[2 * state[key] + (publishedAt[key] > 0 ? 1 : 0)]++;
  return STATES.flatMap((status, at) =>
    status === "withdrawn" ? [] : { status, published: counts[2 * at + 1], unpublished: counts[2 * at] },
  );
}
