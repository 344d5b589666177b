import { putInBasket, readBasket, takeFromBasket } from "../../archive/licensing/basket.ts";
import { type Download, readLicensedFiles, readOriginal, readPaidOrder } from "../../archive/licensing/delivery.ts";
import { readLicenceTypes, saveLicenceType } from "../../archive/licensing/licence-types.ts";
import {
  cancelOrder,
  markPaid,
  type Order,
  type OrderQuery,
  type Owner,
  placeOrder,
  readOrder,
  readOrders,
} from "../../archive/licensing/orders.ts";
import { RECEIPT_POLICY, type ReceiptLanguage, receiptPage } from "../../archive/licensing/receipt.ts";
import { readSales } from "../../archive/licensing/sales.ts";
import type { Collection } from "../../collection/collection.ts";
import { implement } from "../route.ts";
import { BUYING, SELLING } from "./licensing-contracts.ts";
import { archiveOf } from "./lifetime.ts";

const ORDERS_A_PAGE = 50;

async function pageOfOrders(
  { db }: Collection,
  owner: Owner,
  { limit = ORDERS_A_PAGE, ...query }: OrderQuery,
): Promise<{ orders: Order[]; next: number | null }> {
  const orders = await readOrders(db, owner, { ...query, limit: limit + 1 });
  return { orders: orders.slice(0, limit), next: orders.length > limit ? orders[limit - 1].key : null };
}

async function receipt(
  { db }: Collection,
  owner: Owner,
  key: number,
  language: ReceiptLanguage = "en",
): Promise<Response> {
  const headers = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": RECEIPT_POLICY,
    "cache-control": "no-store",
  };
  return new Response(await receiptPage(await readPaidOrder(db, owner, key), language), { headers });
}

function attachment({ name, bytes }: Download, type: string): Response {
  const disposition = `attachment; filename*=UTF-8''${encodeURIComponent(name)}`;
  return new Response(bytes as Uint8Array<ArrayBuffer>, {
    headers: { "content-type": type, "content-disposition": disposition, "cache-control": "no-store" },
  });
}

export const buyingRoutes = implement("Buying", BUYING, {
  "GET /api/archive/basket": (call) => readBasket(archiveOf(call), call.user.key),
  "PUT /api/archive/basket/{key}": (call) =>
    putInBasket(archiveOf(call), call.user.key, call.params.key, call.body.licenceKey),
  "DELETE /api/archive/basket/{key}": ({ collection, user, params }) =>
    takeFromBasket(collection, user.key, params.key),
  "POST /api/archive/orders": (call) => {
    const { basketToken, ...billing } = call.body;
    return placeOrder(archiveOf(call), call.user.key, basketToken, billing);
  },
  "GET /api/archive/orders": ({ collection, user, query }) => pageOfOrders(collection, user.key, query),
  "GET /api/archive/orders/{key}": ({ collection, user, params }) => readOrder(collection.db, user.key, params.key),
  "POST /api/archive/orders/{key}/cancellation": ({ collection, user, params }) =>
    cancelOrder(collection, user.key, params.key),
  "GET /api/archive/orders/{key}/receipt": ({ collection, user, params, query }) =>
    receipt(collection, user.key, params.key, query.language),
  "GET /api/archive/orders/{key}/items/{item}/original": async (call) =>
    attachment(
      await readOriginal(archiveOf(call), call.user.key, call.params.key, call.params.item),
      "application/octet-stream",
    ),
  "GET /api/archive/orders/{key}/items/{item}/files": async (call) => {
    const { user, params, query } = call;
    return attachment(
      await readLicensedFiles(archiveOf(call), user.key, params.key, params.item, query.language ?? "en"),
      "application/zip",
    );
  },
});

export const sellingRoutes = implement("Selling", SELLING, {
  "GET /api/licence-types": async ({ collection }) => ({ types: await readLicenceTypes(collection.db) }),
  "POST /api/licence-types": ({ collection, body }) => saveLicenceType(collection, body),
  "PUT /api/licence-types/{key}": ({ collection, body, params }) => saveLicenceType(collection, body, params.key),
  "GET /api/orders": ({ collection, query }) => pageOfOrders(collection, "anyone", query),
  "POST /api/orders/{key}/payment": ({ collection, params, body }) => markPaid(collection, params.key, body),
  "POST /api/orders/{key}/cancellation": ({ collection, params }) => cancelOrder(collection, "anyone", params.key),
  "GET /api/orders/{key}/receipt": ({ collection, params, query }) =>
    receipt(collection, "anyone", params.key, query.language),
  "GET /api/sales": ({ collection, query }) => readSales(collection, query.from, query.to),
});
