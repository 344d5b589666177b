import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { sql } from "kysely";
import type { Db } from "../store/dialect.ts";
import type { ItemRow } from "../store/tables.ts";
import type { Arrival } from "./arrivals.ts";
import type { KeySet } from "./key-set.ts";

export interface Match {
  readonly stored: ItemRow | undefined;
  /** The categories that were given out as guesses for this item, or for the same one in another source. */
  readonly guessed: readonly number[];
}

export interface Matching {
  readonly sourceKey: number;
  /** Set for photos: the folder whose paths are their ids. */
  readonly photoFolder?: string;
  /** The keys of the items that this file has named so far. */
  readonly seen: KeySet;
}

/** Finds the stored item of each arrival: by id, then SKU, and a photo by path, then content. */
export async function matchArrivals(
  db: Db,
  arrivals: readonly Arrival[],
  { sourceKey, photoFolder, seen }: Matching,
): Promise<Match[]> {
  const lookUp = async (
    column: "identity" | "sku" | "pictureHash",
    from: readonly Arrival[],
  ): Promise<Map<string | null, ItemRow[]>> => {
    const values = from.flatMap(({ content }) => content[column] ?? []);
    const rows =
      values.length === 0
        ? []
        : await db.selectFrom("items").selectAll().where(sql.ref(column), "in", values).execute();
    const groups = new Map<string | null, ItemRow[]>();
    for (const row of rows) if (!groups.get(row[column])?.push(row)) groups.set(row[column], [row]);
    return groups;
  };
  const own = (row: ItemRow): boolean => row.sourceKey === sourceKey;
  const byIdentity = await lookUp("identity", arrivals);
  const stored = arrivals.map(({ content }) => byIdentity.get(content.identity)?.find(own));
  for (const row of stored) if (row) seen.add(row.key);

  const second = photoFolder ? "pictureHash" : "sku";
  const bySecond = await lookUp(
    second,
    arrivals.filter((_, at) => !stored[at]),
  );
  // A photo that is still at its old path was copied, not moved.
  const free = (row: ItemRow): boolean =>
    own(row) && !seen.has(row.key) && !(photoFolder && existsSync(resolve(photoFolder, row.id)));
  for (const [at, { content }] of arrivals.entries()) {
    stored[at] ??= bySecond.get(content[second])?.find(free);
    if (stored[at]) seen.add(stored[at].key);
  }

  // The same id and title in another source is the same product, which may have carried a guess there.
  const kin = arrivals.map(({ content, labels }, at) => {
    if (labels.length === 0) return [];
    const namesakes = byIdentity.get(content.identity) ?? bySecond.get(content[second]) ?? [];
    return [stored[at] ?? [], namesakes.filter((row) => row !== stored[at] && row.title === content.title)].flat();
  });
  const keys = kin.flat().map(({ key }) => key);
  const guesses =
    keys.length === 0 ? [] : await db.selectFrom("exportedGuesses").selectAll().where("itemKey", "in", keys).execute();
  const exported = new Map<number, number[]>();
  for (const { itemKey, categoryKey } of guesses)
    if (!exported.get(itemKey)?.push(categoryKey)) exported.set(itemKey, [categoryKey]);
  // An accepted guess may also have left through the API.
  const ours = ({ key, status, categoryKey }: ItemRow): number[] =>
    (exported.get(key) ?? []).concat(status === "accepted" && categoryKey ? categoryKey : []);
  return stored.map((row, at) => ({ stored: row, guessed: kin[at].flatMap(ours) }));
}
