import type { Collection, Write } from "../../collection/collection.ts";
import { type Order, readOrders } from "../licensing/orders.ts";
import { type NamedCategory, readPreferred, readSavedSearches, type SavedSearch } from "./profile.ts";

export interface PersonalData {
  readonly account: { name: string; email: string; createdAt: number };
  readonly preferredCategories: NamedCategory[];
  readonly savedSearches: SavedSearch[];
  readonly opened: { itemKey: number; at: number }[];
  readonly basket: { itemKey: number; licenceKey: number }[];
  readonly orders: Order[];
}

/** All that the archive holds about a person. */
export async function exportCustomer(collection: Collection, userKey: number): Promise<PersonalData> {
  const { db } = collection;
  return {
    account: await db
      .selectFrom("users")
      .select(["name", "email", "createdAt"])
      .where("key", "=", userKey)
      .executeTakeFirstOrThrow(),
    preferredCategories: await readPreferred(collection, userKey),
    savedSearches: await readSavedSearches(db, userKey),
    opened: await db
      .selectFrom("itemViews")
      .select(["itemKey", "at"])
      .where("userKey", "=", userKey)
      .orderBy("at")
      .execute(),
    basket: await db
      .selectFrom("basketLines")
      .select(["itemKey", "licenceKey"])
      .where("userKey", "=", userKey)
      .execute(),
    orders: await readOrders(db, userKey),
  };
}

/** An order that was paid keeps its billing details, as the seller's books and the proof of a licence need them. */
export async function forgetCustomer({ tx }: Write, userKey: number): Promise<void> {
  for (const table of ["preferredCategories", "savedSearches", "itemViews", "basketLines"] as const) {
    await tx.deleteFrom(table).where("userKey", "=", userKey).execute();
  }
  const orders = tx.updateTable("orders").where("userKey", "=", userKey);
  await orders
    .set({ state: "cancelled", billingName: "", billingAddress: "", taxId: "" })
    .where("paidAt", "is", null)
    .execute();
  await orders.set({ userKey: null, email: "" }).execute();
}
