import { createHash } from "node:crypto";
import { InputError } from "../../catalog/errors.ts";
import type { Collection } from "../../collection/collection.ts";
import { ConflictError } from "../../collection/errors.ts";
import { readItems } from "../../collection/items.ts";
import type { Db } from "../../collection/store/dialect.ts";
import type { Row } from "../../collection/store/tables.ts";
import type { Archive } from "../archive.ts";
import { visibleItem } from "../item-page.ts";
import { isVisible } from "../search/hits.ts";
import { type Totals, taxOn, totalsOf } from "./money.ts";
import { licencesFor, offerFor, type Rights, readRights } from "./offer.ts";

const MAX_BASKET = 100;

/** What an order's line will be. */
export type PricedLine = Omit<Row<"orderLines">, "key" | "orderKey">;

export interface Basket<Line = Omit<PricedLine, "picture">> extends Totals {
  readonly lines: Line[];
  /** How many lines have been left out because they are no longer for sale. */
  readonly unavailable: number;
  readonly currency: string | null;
  /** Stands for these lines at these prices and terms. An order names it, so none is placed twice or unseen. */
  readonly token: string;
}

function linesOf(db: Db, userKey: number): Promise<Row<"basketLines">[]> {
  return db.selectFrom("basketLines").selectAll().where("userKey", "=", userKey).orderBy("key").execute();
}

/** Read before a transaction, since it opens files. */
export async function basketRights(archive: Archive, userKey: number): Promise<Map<number, Rights>> {
  const { db } = archive.collection;
  const rights = new Map<number, Rights>();
  for (const item of await readItems(
    db,
    (await linesOf(db, userKey)).map(({ itemKey }) => itemKey),
  )) {
    rights.set(item.key, await readRights(archive, item));
  }
  return rights;
}

export async function priceBasket(
  db: Db,
  userKey: number,
  rights: ReadonlyMap<number, Rights>,
): Promise<Basket<PricedLine>> {
  const stored = await linesOf(db, userKey);
  const items = new Map(
    (
      await readItems(
        db,
        stored.map(({ itemKey }) => itemKey),
      )
    ).map((item) => [item.key, item]),
  );
  const lines: PricedLine[] = [];
  let currency: string | null = null;
  for (const { itemKey, licenceKey } of stored) {
    const [item, itsRights] = [items.get(itemKey), rights.get(itemKey)];
    if (!item?.picture || !itsRights || !isVisible(item, "customer")) continue;
    const licence = (await licencesFor(db, itemKey, itsRights)).find(({ key }) => key === licenceKey);
    if (!licence || licence.currency !== (currency ?? licence.currency)) continue;
    currency = licence.currency;
    const { name: licenceName, terms, price, taxRate } = licence;
    const { creator, credit, usageTerms } = itsRights;
    const { id: itemId, title, picture } = item;
    lines.push({
      itemKey,
      itemId,
      title,
      picture,
      creator,
      credit,
      usageTerms,
      licenceKey,
      licenceName,
      terms,
      price,
      taxRate,
      tax: taxOn(price, taxRate),
    });
  }
  const token = createHash("sha256")
    .update(JSON.stringify([stored, lines, currency]))
    .digest("base64url");
  return { lines, unavailable: stored.length - lines.length, currency, token, ...totalsOf(lines) };
}

export async function readBasket(archive: Archive, userKey: number): Promise<Basket> {
  const basket = await priceBasket(archive.collection.db, userKey, await basketRights(archive, userKey));
  return { ...basket, lines: basket.lines.map(({ picture: _, ...line }) => line) };
}

/** An item is in a basket once: choosing another licence for it replaces the first. */
export async function putInBasket(
  archive: Archive,
  userKey: number,
  itemKey: number,
  licenceKey: number,
): Promise<void> {
  const { collection } = archive;
  const { licences } = await offerFor(archive, await visibleItem(collection.db, "customer", itemKey));
  const licence = licences.find(({ key }) => key === licenceKey);
  if (!licence) throw new ConflictError("That licence is not offered for this item.");
  const { lines, currency } = await readBasket(archive, userKey);
  const others = lines.filter((line) => line.itemKey !== itemKey);
  if (others.length >= MAX_BASKET) throw new InputError(`A basket holds ${MAX_BASKET} items. Order these first.`);
  if (others.length > 0 && currency !== licence.currency) {
    throw new ConflictError(
      `Your basket is in ${currency} and this licence is in ${licence.currency}. Order them separately.`,
    );
  }
  await collection.write(async ({ tx }) => {
    await tx
      .deleteFrom("basketLines")
      .where((where) => where.and({ userKey, itemKey }))
      .execute();
    await tx.insertInto("basketLines").values({ userKey, itemKey, licenceKey }).execute();
  });
}

export async function takeFromBasket(collection: Collection, userKey: number, itemKey: number): Promise<void> {
  await collection.write(({ tx }) =>
    tx
      .deleteFrom("basketLines")
      .where((where) => where.and({ userKey, itemKey }))
      .execute(),
  );
}
