import { mkdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Onnx from "onnxruntime-common";
import { cachePath } from "../../io/cache-folder.ts";
import { packageFile } from "../../io/package-file.ts";
import { encoderKey, type LocalEncoder } from "./local-encoder.ts";

/** Runs a graph on one batch, and gives the last layer's rows. */
export type Session = (input: Float32Array | Uint8Array, shape: readonly number[]) => Promise<Float32Array>;

const OPTIONS: Onnx.InferenceSession.SessionOptions = {
  // The pool has a thread for each core already.
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // The graph is built fused, and searching it for more doubles the time to load it.
  graphOptimizationLevel: "disabled",
  logSeverityLevel: 4,
};

/** Makes the weights unsigned, which cannot saturate. Where signed ones do not either, it is 1.7 times as slow. */
const UNSIGNED_WEIGHTS: Onnx.InferenceSession.SessionOptions = {
  ...OPTIONS,
  graphOptimizationLevel: "extended",
  extra: { session: { x64quantprecision: "1" } },
};

const PROBE_SIDE = 64;

let loading: Promise<typeof Onnx> | undefined;
let saturating: Promise<boolean> | undefined;

/** The native runtime where it has a build (scripts/build-onnx-runtime.js), else the WebAssembly one. */
async function loadRuntime(): Promise<typeof Onnx> {
  try {
    return createRequire(import.meta.url)(packageFile("dist/onnxruntime/native/dist/index.js"));
  } catch {
    const onnx: typeof Onnx = await import(pathToFileURL(packageFile("dist/onnxruntime/web/ort.node.min.mjs")).href);
    onnx.env.wasm.numThreads = 1;
    return onnx;
  }
}

export async function openSession(encoder: LocalEncoder): Promise<Session> {
  saturating ??= saturates();
  const build = async (): Promise<Uint8Array> => (await import("./build-graph.ts")).buildGraph(encoder);
  return openGraph(encoderKey(encoder.spec), build, (await saturating) ? UNSIGNED_WEIGHTS : OPTIONS);
}

/** Sums of 8-bit products saturate on x86 processors that lack VNNI. The largest such product shows whether they do. */
async function saturates(): Promise<boolean> {
  const build = async (): Promise<Uint8Array> => (await import("./build-graph.ts")).buildLargestProduct(PROBE_SIDE);
  const run = await openGraph(`product-${PROBE_SIDE}`, build, OPTIONS);
  const [sum] = await run(new Uint8Array(PROBE_SIDE ** 2).fill(255), [PROBE_SIDE, PROBE_SIDE]);
  return sum !== 255 * 127 * PROBE_SIDE;
}

/** Builds the graph when the cache has none of that name, or a damaged one. */
async function openGraph(
  name: string,
  build: () => Promise<Uint8Array>,
  options: Onnx.InferenceSession.SessionOptions,
): Promise<Session> {
  loading ??= loadRuntime();
  const { InferenceSession, Tensor } = await loading;
  const file = cachePath("graphs", `${name}.onnx`);
  const session = await InferenceSession.create(file, options).catch(async () => {
    const bytes = await build();
    // A cache that cannot be written only costs building the graph again next time.
    await store(file, bytes).catch(() => {});
    return InferenceSession.create(bytes, options);
  });
  return async (input, shape) => (await session.run({ x: new Tensor(input, shape) })).y.data as Float32Array;
}

async function store(file: string, bytes: Uint8Array): Promise<void> {
  const { default: writeAtomically } = await import("write-file-atomic");
  await mkdir(dirname(file), { recursive: true });
  await writeAtomically(file, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
}
