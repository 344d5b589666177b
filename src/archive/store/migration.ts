import type { Db, Dialect } from "../../collection/store/dialect.ts";
import { type Column, createIndex, createTable } from "../../collection/store/schema.ts";
import { searchDialect } from "./search-dialect.ts";
import "./tables.ts";

type Definitions = Record<string, readonly [columns: Record<string, Column>, primaryKey?: string[]]>;

export const STORED: Definitions = {
  preferredCategories: [{ userKey: "integer", categoryKey: "integer" }, ["userKey", "categoryKey"]],
  savedSearches: [{ key: "key", userKey: "integer", label: "text", query: "text", createdAt: "integer" }],
  itemViews: [{ userKey: "integer", itemKey: "integer", at: "integer" }, ["userKey", "itemKey"]],
  licenceTypes: [
    {
      key: "key",
      name: "text",
      terms: "text",
      price: "integer",
      currency: "text",
      taxRate: "integer",
      offered: "integer",
    },
  ],
  itemLicences: [{ itemKey: "integer", licenceKeys: "text" }, ["itemKey"]],
  basketLines: [{ key: "key", userKey: "integer", itemKey: "integer", licenceKey: "integer" }],
  orders: [
    {
      key: "key",
      userKey: "integer?",
      basketToken: "text",
      state: "text",
      billingName: "text",
      billingAddress: "text",
      taxId: "text",
      email: "text",
      seller: "text",
      paymentInstructions: "text",
      currency: "text",
      placedAt: "integer",
      paidAt: "integer?",
      paymentReference: "text?",
    },
  ],
  orderLines: [
    {
      key: "key",
      orderKey: "integer",
      itemKey: "integer",
      itemId: "text",
      picture: "text",
      title: "text",
      creator: "text",
      credit: "text",
      usageTerms: "text",
      licenceKey: "integer",
      licenceName: "text",
      terms: "text",
      price: "integer",
      taxRate: "integer",
      tax: "integer",
    },
  ],
};

const DERIVED: Definitions = {
  searchBlocks: [{ block: "integer", revision: "integer", upTo: "integer", data: "bytes" }, ["block"]],
  searchSketches: [
    { signal: "text", block: "integer", revision: "integer", encoder: "text", data: "bytes" },
    ["signal", "block"],
  ],
  searchWords: [{ word: "text", uses: "integer" }, ["word"]],
  searchState: [{ indexedUpTo: "integer", textRevision: "integer", fields: "text", encoders: "text" }],
};

export async function archiveMigration(db: Db, dialect: Dialect): Promise<void> {
  for (const [name, [columns, primary]] of Object.entries({ ...STORED, ...DERIVED })) {
    const table = createTable(db, dialect, name, columns);
    await (primary ? table.addPrimaryKeyConstraint(`${name}_primary`, primary) : table).execute();
  }
  await createIndex(db, "savedSearches", ["userKey"]);
  await createIndex(db, "basketLines", ["userKey", "itemKey"], { unique: true });
  await createIndex(db, "orders", ["userKey", "basketToken"], { unique: true });
  await createIndex(db, "orderLines", ["orderKey"]);
  await createIndex(db, "searchBlocks", ["revision"]);
  await createIndex(db, "searchSketches", ["revision"]);
  await db
    .insertInto("searchState")
    .values({ indexedUpTo: -1, textRevision: 0, fields: "[]", encoders: "{}" })
    .execute();
  await searchDialect(dialect).create(db);
}
