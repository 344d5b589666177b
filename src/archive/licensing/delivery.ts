import { posix } from "node:path";
import { zipSync } from "fflate";
import { ConflictError, found } from "../../collection/errors.ts";
import type { Db } from "../../collection/store/dialect.ts";
import { isUrl } from "../../signals/load-picture.ts";
import type { Archive } from "../archive.ts";
import { type Order, type Owner, readOrder } from "./orders.ts";
import { type ReceiptLanguage, receiptPage } from "./receipt.ts";

export interface Download {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export async function readPaidOrder(db: Db, owner: Owner, key: number): Promise<Order> {
  const order = await readOrder(db, owner, key);
  if (order.state !== "paid")
    throw new ConflictError(
      order.state === "unpaid" ? "This order has not been paid yet." : "This order was cancelled.",
    );
  return order;
}

/** The licensed file, byte for byte. It stays the customer's after the item is unpublished or withdrawn. */
export async function readOriginal(
  archive: Archive,
  owner: Owner,
  orderKey: number,
  itemKey: number,
): Promise<Download> {
  const { db } = archive.collection;
  await readPaidOrder(db, owner, orderKey);
  const line = await db
    .selectFrom("orderLines")
    .innerJoin("items", "items.key", "orderLines.itemKey")
    .select(["orderLines.picture", "items.sourceKey"])
    .where((where) => where.and({ orderKey, itemKey }))
    .executeTakeFirst();
  const licensed = found(line, "item in this order");
  const path = isUrl(licensed.picture) ? new URL(licensed.picture).pathname : licensed.picture.replaceAll("\\", "/");
  const name =
    posix
      .basename(path)
      .replace(/[^\p{L}\p{N}._ -]+/gu, "_")
      .replace(/^\.+/, "") || "picture";
  return { name, bytes: await archive.readPicture(licensed) };
}

/** A ZIP file of the original, its credit line and the receipt, so that they stay together. */
export async function readLicensedFiles(
  archive: Archive,
  owner: Owner,
  orderKey: number,
  itemKey: number,
  language: ReceiptLanguage,
): Promise<Download> {
  const order = await readPaidOrder(archive.collection.db, owner, orderKey);
  const original = await readOriginal(archive, owner, orderKey, itemKey);
  const credit = order.lines.find((line) => line.itemKey === itemKey)?.credit;
  const stem = posix.parse(original.name).name;
  const files = {
    [original.name]: original.bytes,
    [`${stem}.credit.txt`]: Buffer.from(`${credit}\n`),
    [`${stem}.licence.html`]: Buffer.from(await receiptPage(order, language)),
  };
  // Pictures are compressed already.
  return { name: `${stem}.zip`, bytes: zipSync(files, { level: 0 }) };
}
