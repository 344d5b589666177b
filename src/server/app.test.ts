import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { CATEGORIES, csv, offers } from "../collection/collection.testing.ts";
import { openTestApp } from "./app.testing.ts";
import { ROUTES } from "./routes.ts";

test("staff go from an upload to an export, and every answer fits its contract", async () => {
  const { as, settle } = await openTestApp();
  const call = await as("staff");
  const staff = async (name, body, key, query = "") => {
    const answer = await call(name.replace(/\{\w+\}/, key) + query, body);
    expect(answer.status, `${name}: ${answer.body.error}`).toBeLessThan(300);
    const { response } = ROUTES.find((route) => route.name === name).contract;
    return typeof response === "object" ? response.parse(answer.body) : answer.body;
  };
  expect((await staff("GET /api/overview")).next.step).toBe("import");

  const upload = randomUUID();
  const rows = [...offers(100, 90), { id: "odd", title: "qzxv wkkj", category: "" }].map(({ id, title, category }) => ({
    id,
    wording: title,
    brand: "Acme",
    category,
  }));
  await staff("PUT /api/uploads/{upload}", csv(rows), upload, "?name=week%201.csv");
  expect(await staff("POST /api/imports/preview", { upload })).toMatchObject({
    header: ["id", "wording", "brand", "category"],
    problem: expect.stringMatching(/^week 1.csv: no column/),
  });
  const columns = { title: "wording", brand: "" };
  const preview = await staff("POST /api/imports/preview", { upload, columns });
  expect([preview.source, preview.columns]).toEqual(["week 1", { id: "id", title: "wording", category: "category" }]);
  await staff("POST /api/imports", { upload, columns });
  await settle();
  expect(await staff("GET /api/sources")).toEqual({ sources: [{ name: "week 1", items: 101 }] });

  const odd = (await staff("GET /api/review")).items.find(({ id }) => id === "odd");
  const lamps = (await staff("GET /api/categories")).categories.find(({ path }) => path === CATEGORIES.lamp);
  expect(lamps.kept).toBe(30);
  await staff("POST /api/decisions", {
    decisions: [{ itemKey: odd.key, version: odd.version, categoryKey: lamps.key }],
  });
  expect((await staff("GET /api/items/{key}", undefined, odd.key)).history[0]).toMatchObject({
    author: "staff",
    status: "kept",
  });
  const page = await staff("GET /api/items", undefined, "", `?category=${lamps.parentKey}&status=kept&q=LAMP&limit=20`);
  expect([page.total, page.items.length, page.cursor]).toEqual([30, 20, 60]);

  expect(await staff("POST /api/classify", { title: "Brio red toaster" })).toMatchObject({
    category: CATEGORIES.toaster,
  });
  const { results } = await staff("POST /api/classify", {
    items: [
      { id: "a", title: "blue lamp" },
      { id: "b", title: "" },
    ],
  });
  expect(results).toMatchObject([
    { id: "a", category: CATEGORIES.lamp },
    { id: "b", category: null, reviewReason: "empty" },
  ]);

  await staff("POST /api/jobs", { kind: "report" });
  const { key } = await staff("POST /api/exports", { format: "jsonl", statuses: ["kept"] });
  await settle();
  const lines = (await staff("GET /api/jobs/{key}/file", undefined, key)).trim().split("\n");
  expect([lines.length, JSON.parse(lines[90])]).toMatchObject([
    91,
    { id: "odd", predicted_category: CATEGORIES.lamp, status: "kept" },
  ]);
  expect(await staff("GET /api/report")).toContain("Toasters");
  expect(await staff("GET /api/metrics")).toContain('shelfmark_items{status="kept"} 91');
});

test("a new precision has the open items judged again", async () => {
  const { as, importRows, settle, item } = await openTestApp();
  const admin = await as("admin");
  await importRows(offers(40, 30));
  for (const _ of ["changed", "the same"]) {
    await admin("PATCH /api/preferences", { precision: 0.99 });
    await settle();
    expect((await item("o39")).modelKey).toBe(2);
  }
});

test("a misspelt option is refused, where its default would do something else", async () => {
  const admin = await (await openTestApp()).as("admin");
  for (const [route, name, rest] of [
    ["POST /api/exports", "status"],
    ["POST /api/imports", "sorce", { upload: randomUUID() }],
    ["POST /api/audits", "precison"],
    ["PATCH /api/preferences", "precison"],
  ]) {
    const { status, body } = await admin(route, { ...rest, [name]: "kept" });
    expect([status, body.error]).toEqual([400, expect.stringContaining(name)]);
  }
});
