import type { Generated } from "kysely";

type Time = number;
type Flag = 0 | 1;
type Json = string;

export type OrderState = "unpaid" | "paid" | "cancelled";

declare module "../../collection/store/tables.ts" {
  interface Tables {
    preferredCategories: { userKey: number; categoryKey: number };
    savedSearches: { key: Generated<number>; userKey: number; label: string; query: string; createdAt: Time };
    /** The last time that a customer opened an item. */
    itemViews: { userKey: number; itemKey: number; at: Time };
    licenceTypes: {
      key: Generated<number>;
      name: string;
      terms: string;
      /** Before tax, in the currency's minor unit. */
      price: number;
      currency: string;
      /** In hundredths of a percent. */
      taxRate: number;
      offered: Flag;
    };
    /** The licence types that staff chose for an item, in place of all that are offered. */
    itemLicences: { itemKey: number; licenceKeys: Json };
    /** A line's key is never reused, so an order names the very lines that the customer saw. */
    basketLines: { key: Generated<number>; userKey: number; itemKey: number; licenceKey: number };
    /** An order and its lines are copies: no later change to a price, an item or an account reaches them. */
    orders: {
      key: Generated<number>;
      /** Null once the customer has deleted their account. */
      userKey: number | null;
      /** Of the basket that it was placed from. */
      basketToken: string;
      state: OrderState;
      billingName: string;
      billingAddress: string;
      taxId: string;
      email: string;
      seller: string;
      paymentInstructions: string;
      currency: string;
      placedAt: Time;
      paidAt: Time | null;
      paymentReference: string | null;
    };
    orderLines: {
      key: Generated<number>;
      orderKey: number;
      itemKey: number;
      itemId: string;
      /** As in the item. A picture that later takes its place is not the one that was licensed. */
      picture: string;
      title: string;
      creator: string;
      credit: string;
      /** What the photo's own metadata says of its use. */
      usageTerms: string;
      licenceKey: number;
      licenceName: string;
      terms: string;
      price: number;
      taxRate: number;
      tax: number;
    };

    // The search index, which a backup leaves out because it is rebuilt from the items.
    searchBlocks: { block: number; revision: number; upTo: number; data: Uint8Array };
    searchSketches: { signal: string; block: number; revision: number; encoder: string; data: Uint8Array };
    searchWords: { word: string; uses: number };
    /** One row. */
    searchState: { indexedUpTo: number; textRevision: number; fields: Json; encoders: Json };
  }
}
