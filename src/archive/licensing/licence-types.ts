import { InputError } from "../../catalog/errors.ts";
import type { Collection } from "../../collection/collection.ts";
import { found } from "../../collection/errors.ts";
import type { Db } from "../../collection/store/dialect.ts";
import type { Row } from "../../collection/store/tables.ts";
import { visibleItem } from "../item-page.ts";

/** A type is never deleted, only no longer offered. */
export interface LicenceType extends Omit<Row<"licenceTypes">, "offered"> {
  readonly offered: boolean;
}

export async function readLicenceTypes(db: Db): Promise<LicenceType[]> {
  const rows = await db.selectFrom("licenceTypes").selectAll().orderBy("price").orderBy("key").execute();
  return rows.map((row) => ({ ...row, offered: row.offered === 1 }));
}

/** Adds a type, or with a key changes one. Orders keep what they were placed at. */
export async function saveLicenceType(
  collection: Collection,
  type: Omit<LicenceType, "key">,
  key?: number,
): Promise<LicenceType> {
  if (!Intl.supportedValuesOf("currency").includes(type.currency)) {
    throw new InputError(`"${type.currency}" is not a currency. Give its ISO 4217 code, such as EUR or USD.`);
  }
  const row = { ...type, offered: type.offered ? 1 : 0 } as const;
  const saved = await collection.write(({ tx }) =>
    key === undefined
      ? tx.insertInto("licenceTypes").values(row).returning("key").executeTakeFirst()
      : tx.updateTable("licenceTypes").set(row).where("key", "=", key).returning("key").executeTakeFirst(),
  );
  return { ...type, key: found(saved, "licence type").key };
}

/** The types that staff chose for an item, or null when they have not chosen. */
export async function readItemLicences(db: Db, itemKey: number): Promise<number[] | null> {
  const row = await db
    .selectFrom("itemLicences")
    .select("licenceKeys")
    .where("itemKey", "=", itemKey)
    .executeTakeFirst();
  return row ? JSON.parse(row.licenceKeys) : null;
}

/** An empty list takes the item off sale; null goes back to the default. */
export function chooseItemLicences(
  collection: Collection,
  itemKey: number,
  keys: readonly number[] | null,
): Promise<void> {
  return collection.write(async ({ tx }) => {
    await visibleItem(tx, "operator", itemKey);
    const types = await readLicenceTypes(tx);
    for (const key of keys ?? [])
      found(
        types.find((type) => type.key === key),
        "licence type",
      );
    await tx.deleteFrom("itemLicences").where("itemKey", "=", itemKey).execute();
    if (keys)
      await tx
        .insertInto("itemLicences")
        .values({ itemKey, licenceKeys: JSON.stringify(keys) })
        .execute();
  });
}
