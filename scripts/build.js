import { readdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { buildKernels } from "./build-kernels.js";
import { buildOnnxRuntime } from "./build-onnx-runtime.js";
import { buildWeb } from "./build-web.js";
import { NODE_BUNDLE } from "./node-bundle.js";

const threads = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".thread.ts"));

for (const folder of ["dist/chunks", "dist/threads"]) rmSync(folder, { recursive: true, force: true });
await Promise.all([
  buildKernels(),
  buildOnnxRuntime(),
  buildWeb(),
  build({
    entryPoints: {
      cli: "src/cli/main.ts",
      index: "src/index.ts",
      ...Object.fromEntries(threads.map((file) => [`threads/${basename(file, ".thread.ts")}`, `src/${file}`])),
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    ...NODE_BUNDLE,
  }),
]);
