import type { SqlBool } from "kysely";
import type { Batch } from "../jobs/job.ts";

const TEXTS_A_BATCH = 500;
// How many texts a picture counts for. The last batches are short, so that the workers all end at about the same time.
const PICTURE = 4;
const LAST_PICTURE = 20;
const LAST_ITEMS = 500;

/** Cuts the items of a sort into batches, in their order. */
export function inBatches(items: readonly { key: number; pictured: SqlBool }[]): Batch[] {
  const batches: { itemKeys: number[] }[] = [];
  let room = 0;
  for (const [at, { key, pictured }] of items.entries()) {
    if (room <= 0) {
      batches.push({ itemKeys: [] });
      room = TEXTS_A_BATCH;
    }
    batches[batches.length - 1].itemKeys.push(key);
    room -= !pictured ? 1 : at < items.length - LAST_ITEMS ? PICTURE : LAST_PICTURE;
  }
  return batches;
}
