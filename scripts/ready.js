// Installs and builds whatever is missing or out of date, so that a fresh clone can be started, tested or installed.
import { spawnSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const BUILT = "dist/.built";
const SOURCES = ["src", "web", "kernels", "scripts"];

/** @param {string} file */
function changed(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @param {string} command */
function run(command) {
  // Standard output is kept for the rows that the CLI writes.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} folder */
function filesUnder(folder) {
  return [folder, ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name))];
}

if (changed("node_modules/.package-lock.json") === 0) {
  // npm sets the first while it builds a git dependency. With --global it has by now overwritten its own target.
  if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === "true") {
    console.error(
      'npm cannot build a git URL for --global. Run "npm pack git+URL", and install the file that it writes.',
    );
    process.exit(1);
  }
  console.error("Installing the dependencies. This happens once.");
  // None of them needs its install script. A surrounding `npm install --global` would hand down its place.
  run("npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund");
}
// A tarball's build differs: it has the binaries of every platform.
const built = process.env.npm_command === "pack" ? 0 : changed(BUILT);
if (["package-lock.json", ...SOURCES.flatMap(filesUnder)].some((file) => changed(file) >= built)) {
  run("node scripts/build.js");
  writeFileSync(BUILT, "");
}
