import type { Collection } from "../../collection/collection.ts";
import { ConflictError, found } from "../../collection/errors.ts";
import { chunks } from "../../collection/items.ts";
import type { Db } from "../../collection/store/dialect.ts";
import type { Row } from "../../collection/store/tables.ts";
import type { Archive } from "../archive.ts";
import { readArchiveSettings } from "../settings.ts";
import type { OrderState } from "../store/tables.ts";
import { basketRights, priceBasket } from "./basket.ts";
import { formatMoney, type Totals, totalsOf } from "./money.ts";

export type Billing = Pick<Row<"orders">, "billingName" | "billingAddress" | "taxId">;
export type OrderLine = Omit<Row<"orderLines">, "orderKey" | "picture">;

export interface Order extends Omit<Row<"orders">, "userKey" | "basketToken">, Totals {
  readonly lines: OrderLine[];
}

/** Whose orders may be reached: one customer's, or for staff everyone's. */
export type Owner = number | "anyone";

export interface OrderQuery {
  readonly key?: number;
  readonly state?: OrderState;
  /** Only orders older than this one. */
  readonly before?: number;
  readonly limit?: number;
}

/** The newest first. */
export async function readOrders(
  db: Db,
  owner: Owner,
  { key, state, before, limit }: OrderQuery = {},
): Promise<Order[]> {
  let chosen = db.selectFrom("orders").orderBy("key", "desc");
  if (owner !== "anyone") chosen = chosen.where("userKey", "=", owner);
  if (key !== undefined) chosen = chosen.where("key", "=", key);
  if (state) chosen = chosen.where("state", "=", state);
  if (before !== undefined) chosen = chosen.where("key", "<", before);
  if (limit !== undefined) chosen = chosen.limit(limit);
  const orders = await chosen.selectAll().execute();
  const lines = new Map(orders.map((order) => [order.key, [] as OrderLine[]]));
  for (const keys of chunks([...lines.keys()], 1000)) {
    const rows = await db.selectFrom("orderLines").selectAll().where("orderKey", "in", keys).orderBy("key").execute();
    for (const { orderKey, picture: _, ...line } of rows) lines.get(orderKey)?.push(line);
  }
  return orders.map(({ userKey: _, basketToken: __, ...order }) => {
    const own = lines.get(order.key) ?? [];
    return { ...order, ...totalsOf(own), lines: own };
  });
}

/** Someone else's order is answered exactly as one that does not exist. */
export async function readOrder(db: Db, owner: Owner, key: number): Promise<Order> {
  return found((await readOrders(db, owner, { key }))[0], "order");
}

/** Turns the basket that the token stands for into an order. Sent again, it returns that same order. */
export async function placeOrder(
  archive: Archive,
  userKey: number,
  basketToken: string,
  billing: Billing,
): Promise<Order> {
  const rights = await basketRights(archive, userKey);
  return archive.collection.write(async ({ tx, now }) => {
    const placed = await tx
      .selectFrom("orders")
      .select("key")
      .where((where) => where.and({ userKey, basketToken }))
      .executeTakeFirst();
    if (placed) return readOrder(tx, userKey, placed.key);
    const { token, lines, currency } = await priceBasket(tx, userKey, rights);
    if (token !== basketToken)
      throw new ConflictError("Your basket or its prices have changed. Look it over, and order again.");
    if (currency === null) throw new ConflictError("Your basket is empty.");
    const { seller, name, paymentInstructions } = await readArchiveSettings(tx);
    const { email } = await tx.selectFrom("users").select("email").where("key", "=", userKey).executeTakeFirstOrThrow();
    const { key } = await tx
      .insertInto("orders")
      .values({
        ...billing,
        userKey,
        basketToken,
        state: "unpaid",
        email,
        seller: seller || name,
        paymentInstructions,
        currency,
        placedAt: now,
      })
      .returning("key")
      .executeTakeFirstOrThrow();
    await tx
      .insertInto("orderLines")
      .values(lines.map((line) => ({ ...line, orderKey: key })))
      .execute();
    await tx.deleteFrom("basketLines").where("userKey", "=", userKey).execute();
    return readOrder(tx, userKey, key);
  });
}

export interface Payment {
  /** Such as the bank's or the billing system's number. */
  readonly reference?: string;
  /** When given, it must be the order's total. */
  readonly amount?: number;
}

/** Told twice, it keeps the first payment. */
export function markPaid(collection: Collection, key: number, { reference, amount }: Payment): Promise<Order> {
  return collection.write(async ({ tx, now }) => {
    const { state, total, currency } = await readOrder(tx, "anyone", key);
    if (state === "cancelled") throw new ConflictError(`Order ${key} was cancelled, and cannot be paid.`);
    if (amount !== undefined && amount !== total) {
      throw new ConflictError(
        `Order ${key} comes to ${formatMoney(total, currency, "en")}, not ${formatMoney(amount, currency, "en")}.`,
      );
    }
    if (state === "unpaid") {
      await tx
        .updateTable("orders")
        .set({ state: "paid", paidAt: now, paymentReference: reference || null })
        .where("key", "=", key)
        .execute();
    }
    return readOrder(tx, "anyone", key);
  });
}

/** A customer may cancel until they have paid. Staff may also afterwards, which ends the downloads. */
export function cancelOrder(collection: Collection, owner: Owner, key: number): Promise<Order> {
  return collection.write(async ({ tx }) => {
    const { state } = await readOrder(tx, owner, key);
    if (state === "paid" && owner !== "anyone")
      throw new ConflictError("This order has been paid. Ask the archive to cancel it.");
    await tx.updateTable("orders").set({ state: "cancelled" }).where("key", "=", key).execute();
    return readOrder(tx, owner, key);
  });
}
