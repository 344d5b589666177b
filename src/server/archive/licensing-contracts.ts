import { z } from "zod";
import { byKey, type Contracts, key, numeral, SIGNED_IN, STAFF, text, time } from "../contracts/contract.ts";

const amount = z.int().min(0).describe("In the currency's minor unit, such as cents.");
const taxRate = z.int().min(0).max(10_000).describe("In hundredths of a percent: 2100 is 21%.");
const state = z.enum(["unpaid", "paid", "cancelled"]);
const totals = { net: amount, tax: amount, total: amount };
const language = z.object({ language: z.enum(["en", "es"]) }).partial();
const licensedItem = byKey.extend({ item: numeral });
const orderQuery = z
  .object({ state, before: numeral.describe("The `next` of the page before."), limit: numeral.min(1).max(200) })
  .partial();

const newType = z.object({
  name: text(100, 1),
  terms: text(10_000, 1),
  price: amount.max(1e11),
  currency: text(3, 3).describe("An ISO 4217 code."),
  taxRate,
  offered: z.boolean(),
});
export const licenceType = newType.extend({ key }).meta({ id: "LicenceType" });

const line = z.object({
  itemKey: key,
  itemId: z.string(),
  title: z.string(),
  creator: z.string(),
  credit: z.string(),
  usageTerms: z.string(),
  licenceKey: key,
  licenceName: z.string(),
  terms: z.string(),
  price: amount,
  taxRate,
  tax: amount,
});

export const order = z
  .object({
    key,
    state,
    billingName: z.string(),
    billingAddress: z.string(),
    taxId: z.string(),
    email: z.string(),
    seller: z.string(),
    paymentInstructions: z.string(),
    currency: z.string(),
    placedAt: time,
    paidAt: time.nullable(),
    paymentReference: z.string().nullable(),
    lines: z.array(line.extend({ key })),
    ...totals,
  })
  .meta({ id: "Order" });
const orders = z.object({ orders: z.array(order), next: z.int().nullable() });
const sold = z.object({ currency: z.string(), licences: z.int(), net: amount, tax: amount });

export const BUYING = {
  "GET /api/archive/basket": {
    summary: "Your basket at today's prices",
    roles: SIGNED_IN,
    response: z.object({
      lines: z.array(line),
      unavailable: z.int().describe("Lines that were left out because they are no longer for sale."),
      currency: z.string().nullable(),
      token: z.string(),
      ...totals,
    }),
  },
  "PUT /api/archive/basket/{key}": {
    summary: "Put an item in your basket, or change its licence",
    roles: SIGNED_IN,
    params: byKey,
    body: z.object({ licenceKey: key }),
  },
  "DELETE /api/archive/basket/{key}": { summary: "Take an item out of your basket", roles: SIGNED_IN, params: byKey },
  "POST /api/archive/orders": {
    summary: "Order your basket. The same token again gives the same order; a basket that has changed gives 409",
    roles: SIGNED_IN,
    body: z.object({
      basketToken: text(100),
      billingName: text(200, 1),
      billingAddress: text(1000, 1),
      taxId: text(50).default(""),
    }),
    response: order,
  },
  "GET /api/archive/orders": {
    summary: "Your orders, newest first",
    roles: SIGNED_IN,
    query: orderQuery,
    response: orders,
  },
  "GET /api/archive/orders/{key}": { summary: "One of your orders", roles: SIGNED_IN, params: byKey, response: order },
  "POST /api/archive/orders/{key}/cancellation": {
    summary: "Cancel an order that you have not paid",
    roles: SIGNED_IN,
    params: byKey,
    response: order,
  },
  "GET /api/archive/orders/{key}/receipt": {
    summary: "The licence receipt of your paid order",
    roles: SIGNED_IN,
    params: byKey,
    query: language,
    response: "text/html",
  },
  "GET /api/archive/orders/{key}/items/{item}/original": {
    summary: "An original of your paid order",
    roles: SIGNED_IN,
    params: licensedItem,
    response: "application/octet-stream",
  },
  "GET /api/archive/orders/{key}/items/{item}/files": {
    summary: "An original of your paid order, with its credit line and the receipt",
    roles: SIGNED_IN,
    params: licensedItem,
    query: language,
    response: "application/zip",
  },
} as const satisfies Contracts;

export const SELLING = {
  "GET /api/licence-types": {
    summary: "List the licence types",
    roles: STAFF,
    response: z.object({ types: z.array(licenceType) }),
  },
  "POST /api/licence-types": { summary: "Add a licence type", roles: STAFF, body: newType, response: licenceType },
  "PUT /api/licence-types/{key}": {
    summary: "Change a licence type, for future orders",
    roles: STAFF,
    params: byKey,
    body: newType,
    response: licenceType,
  },
  "GET /api/orders": { summary: "Everyone's orders, newest first", roles: STAFF, query: orderQuery, response: orders },
  "POST /api/orders/{key}/payment": {
    summary: "Mark an order paid. Doing so again changes nothing",
    roles: STAFF,
    params: byKey,
    body: z
      .object({ reference: text(200), amount: amount.describe("When given, it must be the order's total.") })
      .partial(),
    response: order,
  },
  "POST /api/orders/{key}/cancellation": {
    summary: "Cancel an order, which ends its downloads",
    roles: STAFF,
    params: byKey,
    response: order,
  },
  "GET /api/orders/{key}/receipt": {
    summary: "The licence receipt of a paid order",
    roles: STAFF,
    params: byKey,
    query: language,
    response: "text/html",
  },
  "GET /api/sales": {
    summary: "What was paid for, by photo and by author",
    roles: STAFF,
    query: z.object({ from: text(20), to: text(20) }).partial(),
    response: z.object({
      totals: z.array(sold),
      byPhoto: z.array(sold.extend({ itemKey: key, itemId: z.string(), title: z.string() })),
      byAuthor: z.array(sold.extend({ creator: z.string() })),
    }),
  },
} as const satisfies Contracts;
