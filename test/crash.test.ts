import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { withCollection } from "../src/archive/open.ts";
import { CATEGORIES, csv, offers } from "../src/collection/collection.testing.ts";
import { CLI, runCli, tempFolder } from "./cli.ts";

const KILLS = 50;
const ROWS = 2500;

test("killed at 50 random moments, the server loses no acknowledged write and finishes its jobs", {
  timeout: 900_000,
}, async () => {
  const data = tempFolder();
  await runCli(["users", "add", "ana@example.com", "--data", data]);
  const authorization = `Bearer ${(await runCli(["users", "key", "ana@example.com", "--data", data])).stdout.trim()}`;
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
  const importFeed = async (source, labelled) => {
    const upload = randomUUID();
    await call("PUT", `uploads/${upload}?name=feed.csv`, csv(offers(ROWS, labelled)));
    imports.push(await call("POST", "imports", { upload, source }));
  };
  const idle = () =>
    vi.waitUntil(async () => (await call("GET", "overview")).jobs.length === 0, { timeout: 400_000, interval: 200 });

  await start();
  // A refusal must leave nothing behind that spoils the answers after it.
  for (const path of ["jobs", "none"]) expect(await (await fetch(`${url}/api/${path}`)).json()).toHaveProperty("error");
  await call("PATCH", "preferences", { signals: ["words"] });
  await importFeed("first", 60);
  await idle();
  const lamps = (await call("GET", "categories")).categories.find(({ path }) => path === CATEGORIES.lamp).key;

  const decided = [];
  let itemKey = 60;
  const label = async () => {
    for (; ; await sleep(25)) {
      const { applied } = await call("POST", "decisions", {
        decisions: [{ itemKey: ++itemKey, version: 0, categoryKey: lamps }],
      });
      decided.push(applied[0].itemKey);
    }
  };
  const cutOff = (error) => expect(error).toBeInstanceOf(TypeError);
  for (const [round, wait] of fc
    .sample(fc.noBias(fc.integer({ min: 0, max: 900 })), { seed: 8, numRuns: KILLS })
    .entries()) {
    if (round % 10 === 0) await importFeed(`feed ${round}`, 30);
    if (round % 10 === 5) await call("POST", "jobs", { kind: "train" });
    const labelling = label().catch(cutOff);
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
    expect(items).toHaveLength(imports.length * ROWS);
    expect(items.filter(({ status }) => status === "unsorted")).toEqual([]);
    expect(decided.length).toBeGreaterThan(KILLS);
    expect(decided.map((key) => items[key - 1])).toEqual(
      decided.map((key) => ({ key, status: "kept", categoryKey: lamps })),
    );
    const jobs = await db.selectFrom("jobs").select(["key", "kind", "state", "result", "error"]).execute();
    expect(jobs.filter(({ state }) => state !== "done")).toEqual([]);
    expect(jobs.filter(({ kind }) => kind === "import").map(({ result }) => JSON.parse(result).new)).toEqual(
      imports.map(() => ROWS),
    );
  });
});
