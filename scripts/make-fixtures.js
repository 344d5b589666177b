// Stores a collection, its backup and a model file as this version writes them, for every later version to open.
// Run it after a build, once for each release. A released version's folder never changes.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import Papa from "papaparse";

const CLI = resolve("dist/cli.js");
const folder = resolve("test/fixtures/stored", JSON.parse(readFileSync("package.json")).version);
const cwd = mkdtempSync(join(tmpdir(), "shelfmark-"));
// With no encoders, the fixtures open on any machine.
const env = {
  ...process.env,
  HF_HUB_OFFLINE: "1",
  SHELFMARK_CACHE: join(cwd, "cache"),
  SHELFMARK_DATA: "data",
  DATABASE_URL: undefined,
};
const read = (file) => Papa.parse(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true }).data;

function shelfmark(args, input) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { cwd, env, input, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return stdout.trim();
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const catalogue = Papa.unparse(read("example/catalogue.csv").map(({ image: _, ...row }) => row));
writeFileSync(join(cwd, "catalogue.csv"), catalogue);
shelfmark(["train", "catalogue.csv", "--signals", "words", "-o", join(folder, "example.model")]);
shelfmark([
  "classify",
  "catalogue.csv",
  "--model",
  join(folder, "example.model"),
  "-o",
  join(folder, "classified.csv"),
]);

shelfmark(["users", "add", "admin@example.com", "--password-stdin"], "fixture password");
const headers = { authorization: `Bearer ${shelfmark(["users", "key", "admin@example.com"])}` };
const server = spawn(process.execPath, [CLI, "serve", "--port", "0", "--json"], {
  cwd,
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
const { url } = JSON.parse(await once(server.stdout, "data"));

/** Calls the API, and waits for the jobs that the call starts. */
async function call(method, path, body) {
  const response = await fetch(`${url}/api/${path}`, {
    method,
    headers,
    body: typeof body === "object" ? JSON.stringify(body) : body,
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  while (method !== "GET" && (await call("GET", "overview")).jobs.length > 0) await sleep(100);
  return response.status === 204 ? undefined : response.json();
}

try {
  await call("PATCH", "preferences", { signals: ["words"], learnInBackground: false });
  const upload = crypto.randomUUID();
  await call("PUT", `uploads/${upload}?name=catalogue.csv`, catalogue);
  await call("POST", "imports", { upload });
  const keys = new Map((await call("GET", "categories")).categories.map(({ path, key }) => [path, key]));
  const truth = new Map(read("example/answers.csv").map(({ id, category }) => [id, keys.get(category)]));
  const audit = await call("POST", "audits", { precision: 0.8 });
  const { items } = await call("GET", `audits/${audit.key}?limit=120`);
  await call("POST", "decisions", {
    decisions: items.map(({ key, id, version }) => ({ itemKey: key, version, categoryKey: truth.get(id) })),
  });
  await call("POST", `audits/${audit.key}/certify`);
  await call("PATCH", `categories/${keys.get("Furniture > Sofas")}`, { name: "Couches" });
} finally {
  server.kill();
  await once(server, "exit");
}

shelfmark(["export", "-o", join(folder, "exported.csv")]);
shelfmark(["backup", "-o", join(folder, "collection.backup")]);
mkdirSync(join(folder, "data/models"), { recursive: true });
for (const file of ["collection.sqlite", ...readdirSync(join(cwd, "data/models")).map((name) => `models/${name}`)]) {
  writeFileSync(join(folder, "data", `${file}.gz`), gzipSync(readFileSync(join(cwd, "data", file))));
}
rmSync(cwd, { recursive: true });
