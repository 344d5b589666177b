import { readdirSync } from "node:fs";
import { build } from "esbuild";
import { NODE_BUNDLE } from "./node-bundle.js";

// Node 20 cannot run TypeScript, so the harness and each suite are bundled first.
const suites = readdirSync("bench/suites").filter((file) => /^[^.]+\.ts$/.test(file));
await build({
  entryPoints: ["bench/run.ts", ...suites.map((file) => `bench/suites/${file}`)],
  outdir: "bench/.build",
  outbase: "bench",
  ...NODE_BUNDLE,
});
await import("../bench/.build/run.js");
