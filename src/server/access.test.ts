import { expect, test } from "vitest";
import { writeSetting } from "../collection/settings.ts";
import { openTestApp } from "./app.testing.ts";

const ROLES = ["nobody", "customer", "staff", "admin"];

/** Each route under the least role that may call it. */
const ACCESS = {
  nobody: `
    GET /api/health, GET /api/openapi.json, GET /api/docs, GET /api/archive,
    GET /api/session, POST /api/session, DELETE /api/session, POST /api/setup, POST /api/register`,
  customer: `
    PUT /api/password,
    GET /api/archive/search, GET /api/archive/suggestions, GET /api/archive/categories, POST /api/archive/picture-search,
    GET /api/archive/items/{key}, GET /api/archive/items/{key}/similar, GET /api/archive/items/{key}/preview,
    POST /api/archive/items/{key}/views, GET /api/archive/home,
    GET /api/archive/profile, PUT /api/archive/profile/categories/{key}, DELETE /api/archive/profile/categories/{key},
    POST /api/archive/profile/searches, PUT /api/archive/profile/searches/{key}, DELETE /api/archive/profile/searches/{key},
    DELETE /api/archive/profile/views, GET /api/archive/profile/export,
    GET /api/archive/basket, PUT /api/archive/basket/{key}, DELETE /api/archive/basket/{key},
    POST /api/archive/orders, GET /api/archive/orders, GET /api/archive/orders/{key},
    POST /api/archive/orders/{key}/cancellation, GET /api/archive/orders/{key}/receipt,
    GET /api/archive/orders/{key}/items/{item}/original, GET /api/archive/orders/{key}/items/{item}/files`,
  staff: `
    POST /api/classify, GET /api/metrics, GET /api/keys, POST /api/keys, DELETE /api/keys/{key},
    PUT /api/uploads/{upload}, POST /api/imports/preview, POST /api/imports, POST /api/imports/example,
    POST /api/imports/taxonomy, GET /api/sources, POST /api/exports,
    GET /api/overview, GET /api/report, GET /api/preferences,
    GET /api/items, GET /api/items/{key}, GET /api/items/{key}/picture, GET /api/items/{key}/similar,
    GET /api/review, GET /api/review/groups, POST /api/decisions, POST /api/decisions/undo, GET /api/doubts,
    GET /api/audits, POST /api/audits, GET /api/audits/{key}, POST /api/audits/{key}/certify, DELETE /api/audits/{key},
    GET /api/categories, POST /api/categories, PATCH /api/categories/{key}, DELETE /api/categories/{key},
    POST /api/categories/{key}/merge, POST /api/categories/{key}/split,
    GET /api/jobs, POST /api/jobs, GET /api/jobs/{key}, POST /api/jobs/{key}/cancel, GET /api/jobs/{key}/file,
    GET /api/search, GET /api/publishing, POST /api/publishing,
    GET /api/publishing/items/{key}/licences, PUT /api/publishing/items/{key}/licences,
    GET /api/licence-types, POST /api/licence-types, PUT /api/licence-types/{key}, GET /api/sales,
    GET /api/orders, POST /api/orders/{key}/payment, POST /api/orders/{key}/cancellation, GET /api/orders/{key}/receipt`,
  admin: `
    GET /api/users, POST /api/users, PATCH /api/users/{key}, DELETE /api/users/{key}, PATCH /api/preferences,
    GET /api/storefront, PATCH /api/storefront`,
};

test("every route of the OpenAPI document admits exactly the roles of the table", async () => {
  const { db, anyone, as } = await openTestApp();
  await writeSetting(db, "registrationOpen", true);
  const callers = {
    nobody: anyone,
    customer: await as("customer"),
    staff: await as("staff"),
    admin: await as("admin"),
  };
  const { paths } = (await anyone("GET /api/openapi.json")).body;

  const seen = {};
  for (const [path, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
      const admitted = [];
      for (const role of ROLES) {
        const { status, body } = await callers[role](
          `${method} ${path.replace(/\{\w+\}/g, "999")}`,
          method === "GET" ? undefined : {},
        );
        expect(status, `${method} ${path}: ${body?.error}`).toBeLessThan(500);
        if (status !== (role === "nobody" ? 401 : 403)) admitted.push(role);
      }
      seen[`${method} ${path}`] = admitted.join(" ");
    }
  }
  const expected = ROLES.flatMap((least, at) =>
    ACCESS[least].split(",").map((route) => [route.trim(), ROLES.slice(at).join(" ")]),
  );
  expect(seen).toEqual({ ...Object.fromEntries(expected), "POST /api/archive/profile/deletion": "customer" });
});
