import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { withCollection } from "../src/archive/open.ts";
import { issueToken } from "../src/collection/accounts/tokens.ts";
import { CATEGORIES, csv, offers } from "../src/collection/collection.testing.ts";
import { CLI, tempFolder } from "./cli.ts";

// Half of a kill's time is spent waiting, so two servers take 25 each at once.
const SERVERS = 2;
const KILLS = 50 / SERVERS;
// The first is stored in two writes, so that a kill can fall between them.
const FEEDS = [4200, 300, 300];

test("killed at 50 random moments, a server loses no acknowledged write and finishes its jobs", {
  timeout: 900_000,
}, async () => {
  await Promise.all(Array.from({ length: SERVERS }, (_, seed) => killAndRestart(seed)));
});

async function killAndRestart(seed) {
  const data = tempFolder();
  const authorization = await withCollection({ data }, async (collection) => {
    const ana = { email: "ana@example.com", name: "Ana", role: "admin", passwordHash: "", createdAt: 0 };
    const { key } = await collection.db.insertInto("users").values(ana).returning("key").executeTakeFirst();
    return `Bearer ${(await issueToken(collection, "key", key)).secret}`;
  });
  const env = { ...process.env, HF_HUB_OFFLINE: "1", SHELFMARK_CACHE: tempFolder() };
  let child: ChildProcess;
  let url: string;
  const start = async () => {
    child = spawn(process.execPath, [CLI, "serve", "--port", "0", "--json", "--threads", "1", "--data", data], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    url = JSON.parse(await once(child.stdout, "data")).url;
  };
  onTestFinished(() => child.kill("SIGKILL"));
  const call = async (method, path, body) => {
    const response = await fetch(`${url}/api/${path}`, {
      method,
      headers: { authorization },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    expect(response.status).toBeLessThan(300);
    return response.status === 204 ? undefined : response.json();
  };
  const imports = [];
  const importFeed = async (rows, labelled) => {
    const upload = randomUUID();
    await call("PUT", `uploads/${upload}?name=feed.csv`, csv(offers(rows, labelled)));
    await call("POST", "imports", { upload, source: `feed ${imports.length}` });
    imports.push(rows);
  };
  const idle = () =>
    vi.waitUntil(async () => (await call("GET", "overview")).jobs.length === 0, { timeout: 400_000, interval: 200 });

  await start();
  // A refusal must leave nothing behind that spoils the answers after it.
  for (const path of ["jobs", "none"]) expect(await (await fetch(`${url}/api/${path}`)).json()).toHaveProperty("error");
  await call("PATCH", "preferences", { signals: ["words"] });
  await importFeed(1000, 60);
  await idle();
  const lamps = (await call("GET", "categories")).categories.find(({ path }) => path === CATEGORIES.lamp).key;

  const decided = [];
  let itemKey = 60;
  const label = async () => {
    const { applied } = await call("POST", "decisions", {
      decisions: [{ itemKey: ++itemKey, version: 0, categoryKey: lamps }],
    });
    decided.push(applied[0].itemKey);
  };
  // The items last, however late a kill comes.
  const keepLabelling = async () => {
    for (let count = 0; count < 30; count++) await sleep(25).then(label);
  };
  const cutOff = (error) => expect(error).toBeInstanceOf(TypeError);
  for (const [round, wait] of fc
    .sample(fc.noBias(fc.integer({ min: 0, max: 900 })), { seed, numRuns: KILLS })
    .entries()) {
    // Not in the first round: a job that meets all 25 kills before it gets anywhere is rightly given up.
    if (round % 10 === 1) await importFeed(FEEDS[(round - 1) / 10], 30);
    if (round % 10 === 5) await call("POST", "jobs", { kind: "train" });
    await label();
    const labelling = keepLabelling().catch(cutOff);
    await sleep(wait);
    child.kill("SIGKILL");
    await Promise.all([once(child, "exit"), labelling]);
    await start();
  }
  await idle();
  child.kill("SIGTERM");
  expect(await once(child, "exit")).toEqual([0, null]);

  await withCollection({ data }, async ({ db }) => {
    const items = await db.selectFrom("items").select(["key", "status", "categoryKey"]).orderBy("key").execute();
    expect(items).toHaveLength(imports.reduce((sum, rows) => sum + rows));
    expect(items.filter(({ status }) => status === "unsorted")).toEqual([]);
    expect(decided.map((key) => items[key - 1])).toEqual(
      decided.map((key) => ({ key, status: "kept", categoryKey: lamps })),
    );
    const jobs = await db.selectFrom("jobs").select(["key", "kind", "state", "result", "error"]).execute();
    expect(jobs.filter(({ state }) => state !== "done")).toEqual([]);
    expect(jobs.filter(({ kind }) => kind === "import").map(({ result }) => JSON.parse(result).new)).toEqual(imports);
  });
}
