import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { stripes } from "../src/archive/archive.testing.ts";
import { withCollection } from "../src/archive/open.ts";
import { issueToken } from "../src/collection/accounts/tokens.ts";
import { addUser } from "../src/collection/accounts/users.ts";
import { serve } from "../src/server/serve.ts";
import { runCli, tempFolder } from "./cli.ts";

const PASSWORD = "a long enough password";
const PHOTOS = `id,title,photographer,cost,image,category
barn,Red barn,Ada Field,SECRET-cost,1.jpg,Farms
SECRET-id,Red SECRET merger,Sam SECRET,,2.jpg,SECRET deals
`;

/** Item 1 is published and item 2 is not. `buyer` has a profile, a basket, and order 1, which is not paid. */
async function openShop() {
  const folder = tempFolder({
    "photos.csv": PHOTOS,
    "1.jpg": await stripes(0).toBuffer(),
    "2.jpg": await stripes(90).toBuffer(),
  });
  const data = tempFolder();
  expect(await runCli(["import", join(folder, "photos.csv"), "--data", data, "--no-sort"])).toMatchObject({
    status: 0,
  });
  const secrets = await withCollection({ data }, async (collection) => {
    const entries = [];
    for (const [name, role] of [
      ["staff", "admin"],
      ["buyer", "customer"],
      ["other", "customer"],
    ]) {
      const email = `${name === "other" ? name : `PRIVATE-${name}`}@example.org`;
      const { key } = await addUser(collection, { name, email, role, password: PASSWORD });
      entries.push([name, (await issueToken(collection, "key", key)).secret]);
    }
    return Object.fromEntries(entries);
  });
  const stop = new AbortController();
  const url = await new Promise((resolve, reject) => {
    const served = serve({
      data,
      port: 0,
      jobs: false,
      signal: stop.signal,
      onListening: (urls) => resolve(urls.url),
    }).catch(reject);
    onTestFinished(() => {
      stop.abort();
      return served;
    });
  });
  const send = (who, method, path, body) =>
    fetch(url + path, {
      method,
      body: method === "GET" ? undefined : JSON.stringify(body ?? {}),
      headers: { "content-type": "application/json", ...(secrets[who] && { authorization: `Bearer ${secrets[who]}` }) },
    });
  const call = async (...request) => {
    const response = await send(...request);
    if (!response.ok) throw new Error(`${request}: ${await response.text()}`);
    return response.status === 204 ? null : response.json();
  };

  await call("staff", "POST", "/api/publishing", { keys: [1], published: true });
  await call("staff", "POST", "/api/licence-types", {
    name: "Web",
    terms: "One site",
    price: 100,
    currency: "EUR",
    taxRate: 0,
    offered: true,
  });
  await call("buyer", "POST", "/api/archive/profile/searches", { label: "PRIVATE label", query: "barn" });
  await call("buyer", "PUT", "/api/archive/basket/1", { licenceKey: 1 });
  const { token } = await call("buyer", "GET", "/api/archive/basket");
  const order = { basketToken: token, billingName: "PRIVATE Ltd", billingAddress: "PRIVATE Road" };
  await call("buyer", "POST", "/api/archive/orders", order);
  return { send, call, order, original: readFileSync(join(folder, "1.jpg")) };
}

test("no route gives an original, an unpublished item or another customer's data to someone without the right", async () => {
  const { send, call, order, original } = await openShop();
  await call("staff", "POST", "/api/orders/1/payment");
  const before = await call("buyer", "GET", "/api/archive/profile/export");
  const { paths } = await call("staff", "GET", "/api/openapi.json");
  const body = { ...order, licenceKey: 1, label: "mine", query: "red", keys: [2], published: true };
  const queries = [
    "",
    "?q=red&facets=true&size=large",
    "?q=secre",
    "?q=cost:secret",
    "?category=2&facets=true",
    "?saved=1",
  ];
  let answered = 0;
  for (const who of ["nobody", "other"]) {
    for (const [template, methods] of Object.entries(paths)) {
      for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
        const addresses = new Set([1, 2].map((key) => template.replace(/\{\w+\}/g, key)));
        for (const path of [...addresses].flatMap((address) =>
          (method === "GET" ? queries : [""]).map((query) => address + query),
        )) {
          const response = await send(who, method, path, body);
          const bytes = Buffer.from(await response.arrayBuffer());
          expect(response.status, `${method} ${path}`).toBeLessThan(500);
          expect(bytes.toString(), `${who}: ${method} ${path}`).not.toMatch(/SECRET|secret merger|PRIVATE|private-/);
          expect(bytes.includes(original.subarray(-500)), `${who}: ${method} ${path}`).toBe(false);
          if (response.headers.get("content-type")?.startsWith("image/")) {
            expect(`${who} ${path.split("?")[0]}`).toBe("other /api/archive/items/1/preview");
          }
          if (response.ok) answered++;
        }
      }
    }
  }
  expect(answered).toBeGreaterThan(60);
  expect(await call("buyer", "GET", "/api/archive/profile/export")).toEqual(before);
  expect(await call("other", "GET", "/api/archive/suggestions?q=sec")).toEqual({
    queries: [],
    categories: [],
    creators: [],
  });
});

test("an order sent twice is one order, which a billing system's payment releases", async () => {
  const { send, call, order, original } = await openShop();
  const download = () => send("buyer", "GET", "/api/archive/orders/1/items/1/original");
  expect(await call("buyer", "POST", "/api/archive/orders", order)).toMatchObject({ key: 1, state: "unpaid" });
  expect((await download()).status).toBe(409);
  expect((await send("buyer", "POST", "/api/orders/1/payment")).status).toBe(403);
  for (const _ of [1, 2]) await call("staff", "POST", "/api/orders/1/payment", { amount: 100 });
  expect(Buffer.from(await (await download()).arrayBuffer())).toEqual(original);
  expect((await call("staff", "GET", "/api/sales")).totals).toEqual([
    { currency: "EUR", licences: 1, net: 100, tax: 0 },
  ]);
});

test("a customer deletes their account with their password", async () => {
  const { send, call } = await openShop();
  expect((await send("buyer", "POST", "/api/archive/profile/deletion", { password: "a wrong password" })).ok).toBe(
    false,
  );
  await call("buyer", "POST", "/api/archive/profile/deletion", { password: PASSWORD });
  expect((await send("buyer", "GET", "/api/archive/profile")).status).toBe(401);
  expect(JSON.stringify(await call("staff", "GET", "/api/orders"))).not.toMatch(/private/i);
});
