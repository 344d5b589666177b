import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMP = "dist/web/.sources";

/** The app imports nothing but types from outside web/, so that folder and the lock file decide what is built. */
function digest() {
  const files = readdirSync("web", { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.includes(".test."))
    .map((entry) => join(entry.parentPath, entry.name));
  const hash = createHash("sha256");
  for (const file of [...files.sort(), "package-lock.json"].filter(existsSync)) {
    hash.update(file).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/** Bundles web/ into dist/web, unless that is up to date. */
export async function buildWeb() {
  const sources = digest();
  if (existsSync(STAMP) && readFileSync(STAMP, "utf8") === sources) return;
  // A test runner sets NODE_ENV, which would bundle React's slow development build.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  await build({ root: "web", configLoader: "native" });
  writeFileSync(STAMP, sources);
}
