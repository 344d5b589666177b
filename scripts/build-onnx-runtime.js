import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

// onnxruntime-node is copied into the package, not depended on: its install script downloads CUDA libraries, and
// fails without a connection. The WebAssembly build serves platforms that have no native one, such as Alpine.
const NATIVE = "node_modules/onnxruntime-node";
const WEB_FILES = ["ort.node.min.mjs", "ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"];
const CPU_BINARY = /(onnxruntime_binding\.node|onnxruntime\.dll|libonnxruntime\.so\.1|libonnxruntime\.1\.dylib)$/;

function copy(source, target) {
  if (existsSync(target) && statSync(target).mtimeMs >= statSync(source).mtimeMs) return;
  mkdirSync(dirname(target), { recursive: true });
  copyFileSync(source, target);
}

/** Fills `dist/onnxruntime`. A tarball gets the binaries of every platform, as it may be installed anywhere. */
export function buildOnnxRuntime() {
  const platform = process.env.npm_command === "pack" ? "" : join(process.platform, process.arch);
  const wanted = (file) =>
    file === "package.json" ||
    (dirname(file) === "dist" && file.endsWith(".js")) ||
    (CPU_BINARY.test(file) && file.includes(platform));
  for (const file of readdirSync(NATIVE, { recursive: true }).filter(wanted)) {
    copy(join(NATIVE, file), join("dist/onnxruntime/native", file));
  }
  for (const file of WEB_FILES) copy(`node_modules/onnxruntime-web/dist/${file}`, `dist/onnxruntime/web/${file}`);
}
