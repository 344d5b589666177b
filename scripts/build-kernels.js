import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const CACHE = "node_modules/.cache/kernels";
const FLAGS = ["-O3", "--noAssert", "--runtime", "stub", "--enable", "simd", "--use", "abort="];

/** A kernel's source and all that it imports, which together decide whether it must be compiled again. */
function sources(file) {
  const text = readFileSync(`kernels/${file}.ts`, "utf8");
  return [text, ...[...text.matchAll(/from "\.\/(.+)"/g)].flatMap(([, part]) => sources(join(dirname(file), part)))];
}

/** Compiles each `kernels/NAME.ts` to `dist/kernels/NAME.wasm`. */
export async function buildKernels() {
  for (const folder of [CACHE, "dist/kernels"]) mkdirSync(folder, { recursive: true });
  for (const file of readdirSync("kernels").filter((name) => name.endsWith(".ts"))) {
    const name = file.slice(0, -3);
    const digest = createHash("sha256").update(JSON.stringify([FLAGS, sources(name)]));
    const cached = `${CACHE}/${name}-${digest.digest("hex")}.wasm`;
    if (!existsSync(cached)) {
      const { main } = await import("assemblyscript/asc");
      const { error } = await main([`kernels/${file}`, "-o", cached, ...FLAGS], { stderr: process.stderr });
      if (error) throw error;
    }
    copyFileSync(cached, `dist/kernels/${name}.wasm`);
  }
}
