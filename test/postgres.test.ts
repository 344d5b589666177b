import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { openCollection, withCollection } from "../src/archive/open.ts";
import { csv, offers, rightCategory } from "../src/collection/collection.testing.ts";
import { OutageError } from "../src/collection/errors.ts";
import { startJob } from "../src/collection/jobs/jobs.ts";
import { packageFile } from "../src/io/package-file.ts";
import { runCli, tempFolder } from "./cli.ts";
import { Cluster, until } from "./cluster.ts";
import { needDatabaseServer } from "./needs.ts";
import { query } from "./postgres-server.ts";
import { testStore } from "./store.ts";

async function clusterOn(database) {
  const store = await testStore(database);
  const cluster = new Cluster(store, { HF_HUB_OFFLINE: "1", SHELFMARK_CACHE: tempFolder() });
  onTestFinished(() => cluster.stop());
  return Object.assign(cluster, store);
}

function fileOf(rows) {
  return join(tempFolder({ "shop.csv": csv(rows) }), "shop.csv");
}

test("a backup goes from SQLite to PostgreSQL and back, and each exports the same bytes and finds the same", async (context) => {
  needDatabaseServer(context);
  const folder = tempFolder();
  const [backup, output] = [join(folder, "backup"), join(folder, "sorted.csv")];
  const contents = async (store) => {
    await store.run("export", "-o", output);
    return [
      readFileSync(output, "utf8"),
      await store.run("search", "electric kettle", "--json"),
      await store.run("users"),
    ];
  };
  let from = await clusterOn("sqlite");
  await from.run("import", packageFile("example/catalogue.csv"));
  await from.addAdmin();
  const original = await contents(from);
  expect(original[1]).toContain("Kettles");

  for (const database of ["postgres", "sqlite"]) {
    const to = await clusterOn(database);
    await from.run("backup", "-o", backup);
    await to.run("restore", backup);
    expect(await contents(to)).toEqual(original);
    await to.run("users", "add", "new@example.com");
    await to.run("users", "remove", "new@example.com");
    from = to;
  }
}, 300_000);

test("a new model reaches a running server, which refuses no request meanwhile", async (context) => {
  needDatabaseServer(context);
  const cluster = await clusterOn("postgres");
  await cluster.run("import", fileOf(offers(60, 45)), "--source", "shop");
  await cluster.addAdmin();
  const [server] = await Promise.all([cluster.server(), cluster.worker()]);
  const ask = async (title) => (await cluster.call(server, "POST /api/classify", { title })).category;
  expect(await ask("Alda red blender")).not.toBe("Kitchen > Blenders");

  const blenders = offers(15, 0, 100).map(({ id }) => ({ id, title: `${id} blender`, category: "Kitchen > Blenders" }));
  const importing = cluster.run("import", fileOf(blenders), "--source", "shop");
  await until(async () => {
    expect(await ask("Alda red kettle")).toBe(rightCategory("kettle"));
    return (await ask("Alda red blender")) === "Kitchen > Blenders";
  });
  await importing;
});

test("an import reads a copy in the shared folder, which goes afterwards and is not named in a message", async (context) => {
  needDatabaseServer(context);
  const cluster = await clusterOn("postgres");
  const file = join(tempFolder({ "shop.csv": 'id,title\n1,"never closed\n2,lamp\n' }), "shop.csv");
  await expect(cluster.run("import", file)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${file}, row 2`),
  });
  const [{ input }] = await query(cluster.databaseUrl, "select input from jobs");
  expect(JSON.parse(input).copy).toMatch(/^uploads\/.*\/shop.csv$/);
  expect(readdirSync(join(cluster.data, "uploads"))).toEqual([]);
});

test("on SIGTERM a worker stores the batches that it has begun", async (context) => {
  needDatabaseServer(context);
  const cluster = await clusterOn("postgres");
  await cluster.run("import", fileOf(offers(60, 45)));
  await cluster.run("import", fileOf(offers(3000, 0, 60)), "--no-sort");
  const worker = await cluster.worker();
  // It has read the settings that it starts with when it has run a job.
  const start = (kind) => withCollection(cluster, (collection) => collection.write((write) => startJob(write, kind)));
  await start("index");
  await until(async () => (await query(cluster.databaseUrl, "select from batches")).length === 0);
  const begun = () => query(cluster.databaseUrl, "select from batches where stage = 'batch' and attempts > 0");

  // A batch reads the preferences once it has begun, and so waits for this lock.
  const lock = new pg.Client(cluster.databaseUrl);
  await lock.connect();
  await lock.query("begin; lock table settings");
  await start("sort");
  await until(async () => (await begun()).length > 0);
  worker.process.kill("SIGTERM");
  await lock.end();

  expect(await worker.ended).toBe(0);
  expect(await begun()).toEqual([]);
});

test("a writer that freezes loses the write lock, and its write", async (context) => {
  needDatabaseServer(context);
  const store = await testStore("postgres");
  const other = await openCollection(store);
  vi.stubEnv("SHELFMARK_LOCK_SECONDS", "8");
  const frozen = await openCollection(store);
  onTestFinished(() => Promise.all([frozen.close(), other.close(), vi.unstubAllEnvs()]));

  const stale = frozen.write(async ({ tx }) => {
    await tx.insertInto("sources").values({ name: "stale" }).execute();
    await other.write(({ tx }) => tx.insertInto("sources").values({ name: "fresh" }).execute());
  });
  await expect(stale).rejects.toThrow(OutageError);
  expect(await frozen.db.selectFrom("sources").select("name").execute()).toEqual([{ name: "fresh" }]);
});

test("a wrong folder, database or password is named, and the password is not shown", async (context) => {
  needDatabaseServer(context);
  const cluster = await clusterOn("postgres");
  const refusal = async (command, url) => {
    const { status, stderr } = await runCli([command, "--data", tempFolder()], { env: { DATABASE_URL: url } });
    expect(status).toBe(2);
    return stderr;
  };
  expect(await refusal("export", cluster.databaseUrl)).toContain("holds no collection");
  await cluster.run("import", fileOf(offers(6, 6)));
  expect(await refusal("worker", cluster.databaseUrl)).toContain(
    "not the folder that this database's servers and workers share",
  );
  const stranger = Object.assign(new URL(cluster.databaseUrl), { username: "stranger", password: "hush-hush" });
  const refused = await refusal("worker", stranger.href);
  expect(refused).toMatch(/Cannot open the database.*stranger/);
  expect(refused).not.toContain("hush-hush");
  expect(await refusal("worker", "shop.db")).toContain("must look like postgres://");
});
