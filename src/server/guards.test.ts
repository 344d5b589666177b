import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/cli.ts";
import { csv, offers } from "../collection/collection.testing.ts";
import { serveOnLoopback } from "../io/loopback.testing.ts";
import { wavePicture } from "../signals/features.testing.ts";
import { openTestApp } from "./app.testing.ts";

test("a foreign host name, and a change asked for by a foreign page, are refused", async () => {
  const { as } = await openTestApp({ publicUrl: new URL("https://shelf.example.com") });
  const staff = await as("staff");
  const status = async (headers) => (await staff("POST /api/keys", { name: "x" }, headers)).status;
  for (const headers of [
    { host: "rebound.example" },
    { origin: "https://other.example" },
    { origin: "null" },
    { origin: "http://localhost:81" },
    { "sec-fetch-site": "same-site" },
  ]) {
    expect(await status(headers), JSON.stringify(headers)).toBe(403);
  }
  expect(await status({ host: "shelf.example.com", origin: "https://shelf.example.com" })).toBe(200);
  expect(await status({ host: "127.0.0.1:3000", origin: "http://127.0.0.1:3000" })).toBe(200);
});

test("answers carry a content security policy, and bad bodies get a clear refusal", async () => {
  const { as } = await openTestApp();
  const staff = await as("staff");
  for (const route of ["GET /api/jobs", "GET /api/docs", "GET /api/none", "GET /staff"]) {
    expect((await staff(route)).headers.get("content-security-policy")).toMatch(/^default-src '(self|none)'/);
  }
  expect(await staff("POST /api/classify", "{")).toMatchObject({
    status: 400,
    body: { error: "The body is not JSON." },
  });
  expect((await staff("POST /api/classify", { items: [{ title: 5 }] })).body.error).toMatch(/^items.0.title: /);
  expect((await staff("POST /api/classify", { title: "x".repeat(5e6) })).status).toBe(413);
});

test("an upload can neither write nor show a file outside itself, nor reach a private address", async () => {
  const { as, settle, importFile } = await openTestApp();
  const staff = await as("staff");
  const picture = await wavePicture(20);
  const folder = tempFolder({ "own/a.png": picture, "secret.png": picture });
  await importFile(join(folder, "own"));
  const { origin, requests } = await serveOnLoopback((_, response) => response.end(picture));
  const upload = randomUUID();
  expect((await staff(`PUT /api/uploads/${upload}?name=../x.csv`, "x")).status).toBe(400);
  const images = ["b.png", join(folder, "secret.png"), "../secret.png", join(folder, "own/a.png"), `${origin}/a.png`];
  await staff(
    `PUT /api/uploads/${upload}?name=feed.csv`,
    csv(images.map((image, id) => ({ id, title: "Lamp", image }))),
  );
  await staff(`PUT /api/uploads/${upload}?name=b.png`, picture);
  await staff("POST /api/imports", { upload, source: "own" });
  await settle();
  const statuses = [];
  for (const key of [2, 3, 4, 5, 6]) statuses.push((await staff(`GET /api/items/${key}/picture`)).status);
  expect(statuses).toEqual([200, 404, 404, 404, 404]);
  expect(requests).toEqual([]);
});

test("classify opens no file", async () => {
  const { as, importRows } = await openTestApp();
  await importRows(offers(31, 30));
  expect((await (await as("staff"))("POST /api/classify", { image: "pictures/a.png" })).body.error).toMatch(
    /reads no file/,
  );
});
