import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { tempFolder } from "../../../test/cli.ts";
import { writeBackup } from "../../collection/backup/backup.ts";
import { testStore } from "../../collection/collection.testing.ts";
import { removeStaleFiles } from "../../collection/housekeeping.ts";
import { saveUpload } from "../../collection/import/uploads.ts";
import { openRuntime } from "../../io/runtime.ts";
import { restore } from "../../worker/tasks.ts";
import { stripes, testArchive } from "../archive.testing.ts";
import { readItemPage } from "../item-page.ts";
import { withCollection } from "../open.ts";
import { exportCustomer, forgetCustomer } from "../profile/personal-data.ts";
import { setPublished } from "../publishing.ts";
import { searchCollection } from "../search-collection.ts";
import { putInBasket, readBasket } from "./basket.ts";
import { readLicensedFiles, readOriginal } from "./delivery.ts";
import { chooseItemLicences, saveLicenceType } from "./licence-types.ts";
import { cancelOrder, markPaid, placeOrder, readOrder, readOrders } from "./orders.ts";
import { readSales } from "./sales.ts";

const WEB = { name: "Web", terms: "One site, one year.", price: 1250, currency: "EUR", taxRate: 2100, offered: true };
const BILLING = { billingName: "<b>Buyer</b> Ltd", billingAddress: "1 Road", taxId: "" };
const RESTRICTION = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
  <rdf:Description xmlns:xmpRights="http://ns.adobe.com/xap/1.0/rights/"><xmpRights:UsageTerms><rdf:Alt>
  <rdf:li xml:lang="x-default">Editorial only</rdf:li></rdf:Alt></xmpRights:UsageTerms></rdf:Description></rdf:RDF></x:xmpmeta>`;

async function openShop() {
  const picture = await stripes(0).toBuffer();
  const shop = await testArchive([
    { title: "barn", picture, facts: { creator: "Ada Field", credit: "Farm Agency" } },
    { title: "mill", picture, facts: { creator: "Ada Field" } },
    { title: "restricted by its catalogue", picture, facts: { usageTerms: "No advertising" } },
    { title: "restricted by its file", picture: await stripes(0).withXmp(RESTRICTION).toBuffer() },
    { title: "no picture" },
  ]);
  const { archive, collection } = shop;
  const user = await shop.addUser();
  const web = await saveLicenceType(collection, WEB);
  const fill = async (items, licence = web) => {
    for (const item of items) await putInBasket(archive, user, item, licence.key);
    return (await readBasket(archive, user)).token;
  };
  const order = async (items, licence) => placeOrder(archive, user, await fill(items, licence), BILLING);
  return { ...shop, picture, user, web, fill, order };
}

test("placing the same order twice, even at once, charges once", async () => {
  const { archive, collection, user, fill, order } = await openShop();
  const token = await fill([1, 2]);
  const orders = await Promise.all([1, 2, 3].map(() => placeOrder(archive, user, token, BILLING)));
  orders.push(await placeOrder(archive, user, token, BILLING));
  expect(orders.map(({ key }) => key)).toEqual([1, 1, 1, 1]);
  // 21% of 12.50 is 2.625, which rounds up on each line.
  expect(await readOrders(collection.db, "anyone")).toMatchObject([{ net: 2500, tax: 526, total: 3026 }]);
  await expect(order([])).rejects.toThrow("empty");
  expect((await order([1, 2])).key).toBe(2);
});

test("an order keeps its price, currency, tax and terms, and none is placed at a price that was not seen", async () => {
  const { archive, collection, user, web, fill, order } = await openShop();
  const placed = await order([1]);
  const token = await fill([2]);
  await saveLicenceType(collection, { ...WEB, price: 9000, currency: "JPY", taxRate: 0, terms: "Changed" }, web.key);
  expect(await readOrder(collection.db, user, placed.key)).toEqual(placed);
  await expect(placeOrder(archive, user, token, BILLING)).rejects.toThrow("have changed");
});

test("the original comes only after payment, only to the buyer, and only for what was ordered", async () => {
  const { archive, collection, user, picture, order, addUser } = await openShop();
  const { key, total } = await order([1]);
  await expect(readOriginal(archive, user, key, 1)).rejects.toThrow("not been paid");
  await expect(markPaid(collection, key, { amount: total - 1 })).rejects.toThrow("comes to €15.13, not €15.12");
  const paid = await markPaid(collection, key, { amount: total, reference: "first" });
  expect(await markPaid(collection, key, { reference: "second" })).toEqual(paid);

  await setPublished(archive, { keys: [1] }, false);
  expect(Buffer.from((await readOriginal(archive, user, key, 1)).bytes)).toEqual(picture);
  await expect(readOriginal(archive, user, key, 2)).rejects.toThrow("no such item");
  await expect(readOriginal(archive, await addUser(), key, 1)).rejects.toThrow("no such order");
  await expect(cancelOrder(collection, user, key)).rejects.toThrow("has been paid");
  await cancelOrder(collection, "anyone", key);
  await expect(readOriginal(archive, user, key, 1)).rejects.toThrow("cancelled");
  await expect(markPaid(collection, key, {})).rejects.toThrow("cannot be paid");
});

test("an ordered picture outlives its upload's week, though its item has been uploaded again", async () => {
  const { archive, collection, user, picture, order, change } = await openShop();
  for (const upload of ["unused", "ordered", "latest"]) {
    await saveUpload(collection, upload, "barn.jpg", [picture]);
    utimesSync(collection.path("uploads", upload), 0, 0);
  }
  await change(1, { picture: "upload:ordered/barn.jpg", pictureHash: "same" });
  await markPaid(collection, (await order([1])).key, {});
  await change(1, { picture: "upload:latest/barn.jpg" });
  await removeStaleFiles(collection);
  expect(readdirSync(collection.path("uploads")).sort()).toEqual(["latest", "ordered"]);
  expect(Buffer.from((await readOriginal(archive, user, 1, 1)).bytes)).toEqual(picture);
});

test("a download holds the original, its credit and a receipt in which names stay text", async () => {
  const { archive, collection, user, picture, order } = await openShop();
  await markPaid(collection, (await order([1])).key, {});
  const files = unzipSync((await readLicensedFiles(archive, user, 1, 1, "es")).bytes);
  expect(Buffer.from(files["1.jpg"])).toEqual(picture);
  expect(String(Buffer.from(files["1.credit.txt"]))).toBe("Ada Field / Farm Agency\n");
  const receipt = String(Buffer.from(files["1.licence.html"]));
  for (const text of ["Recibo de licencia", "&lt;b&gt;Buyer", WEB.terms, "15,13"]) expect(receipt).toContain(text);
});

test.each([3, 4])(
  "a photo that restricts its use is not for sale until staff choose its types (item %i)",
  async (item) => {
    const { archive, collection, web, fill } = await openShop();
    await saveLicenceType(collection, { ...WEB, name: "Advertising" });
    expect((await readItemPage(archive, item)).licences).toEqual([]);
    await expect(fill([item])).rejects.toThrow("not offered");
    await chooseItemLicences(collection, item, [web.key]);
    expect((await readItemPage(archive, item)).licences).toEqual([web]);
  },
);

test("a basket takes nothing that cannot be delivered or is in another currency, and drops what is unpublished", async () => {
  const { archive, collection, user, fill } = await openShop();
  await fill([1, 2]);
  await expect(fill([5])).rejects.toThrow("not offered");
  await expect(fill([2], await saveLicenceType(collection, { ...WEB, currency: "USD" }))).rejects.toThrow("separately");
  await setPublished(archive, { keys: [1] }, false);
  expect(await readBasket(archive, user)).toMatchObject({ lines: [{ title: "mill" }], unavailable: 1, net: 1250 });
});

test("sales count paid orders by photo and author, each currency apart", async () => {
  const { collection, order } = await openShop();
  const yen = await saveLicenceType(collection, { ...WEB, price: 900, currency: "JPY", taxRate: 0 });
  for (const placed of [await order([1, 2]), await order([1]), await order([2], yen)])
    await markPaid(collection, placed.key, {});
  await order([2]);
  expect(await readSales(collection)).toMatchObject({
    totals: [
      { currency: "EUR", licences: 3, net: 3750, tax: 789 },
      { currency: "JPY", net: 900 },
    ],
    byPhoto: [
      { title: "barn", licences: 2, net: 2500 },
      { title: "mill", net: 1250 },
      { title: "mill", net: 900 },
    ],
    byAuthor: [
      { creator: "Ada Field", net: 3750 },
      { creator: "Ada Field", net: 900 },
    ],
  });
  const [first, last] = await Promise.all(
    [1, 3].map(async (key) =>
      new Date((await readOrder(collection.db, "anyone", key)).paidAt).toISOString().slice(0, 10),
    ),
  );
  expect((await readSales(collection, first, last)).totals).toHaveLength(2);
  expect((await readSales(collection, undefined, "2001")).totals).toEqual([]);
});

test("deleting a customer erases all but the billing details of paid orders", async () => {
  const { collection, user, fill, order } = await openShop();
  await markPaid(collection, (await order([1])).key, {});
  await order([2]);
  await fill([1]);
  expect(await exportCustomer(collection, user)).toMatchObject({
    basket: [{ itemKey: 1 }],
    orders: [{ key: 2 }, { key: 1 }],
  });
  await collection.write((write) => forgetCustomer(write, user));
  expect(await exportCustomer(collection, user)).toMatchObject({ basket: [], orders: [] });
  expect(await readOrders(collection.db, "anyone")).toMatchObject([
    { state: "cancelled", billingName: "", billingAddress: "", email: "" },
    { state: "paid", billingName: BILLING.billingName, email: "" },
  ]);
});

test("a restored backup has the orders and baskets, and is searched as before", async () => {
  const { collection, user, fill, order } = await openShop();
  await markPaid(collection, (await order([1])).key, {});
  await fill([2]);
  const [file, store] = [join(tempFolder(), "backup"), await testStore()];
  await writeBackup(collection, file, openRuntime());
  await restore(file, store);
  expect(await withCollection(store, (restored) => exportCustomer(restored, user))).toEqual(
    await exportCustomer(collection, user),
  );
  expect((await searchCollection("barn", { ...store, meaning: false, published: true })).hits).toMatchObject([
    { key: 1 },
  ]);
});
