import { readdirSync } from "node:fs";
import { build } from "esbuild";

// Node 20 cannot run TypeScript, so the harness and each suite are bundled first.
const suites = readdirSync("bench/suites").filter((file) => /^[^.]+\.ts$/.test(file));
await build({
  entryPoints: ["bench/run.ts", ...suites.map((file) => `bench/suites/${file}`)],
  outdir: "bench/.build",
  outbase: "bench",
  bundle: true,
  splitting: true,
  packages: "external",
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
});
await import("../bench/.build/run.js");
