import { mkdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Onnx from "onnxruntime-common";
import { packageFile } from "../../io/package-file.ts";
import { graphFile, type LocalEncoder } from "./local-encoder.ts";

/** Runs a graph on one batch, and gives the last layer's rows. */
export type Session = (input: Float32Array | Uint8Array, shape: readonly number[]) => Promise<Float32Array>;

const OPTIONS: Onnx.InferenceSession.SessionOptions = {
  // The pool has a thread for each core already.
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // The graph is built fused. Searching it for more costs start-up time, and some fusions are slower.
  graphOptimizationLevel: "extended",
  logSeverityLevel: 4,
  // Without this, sums of 8-bit products saturate on x86 processors that lack VNNI.
  extra: { session: { x64quantprecision: "1" } },
};

let loading: Promise<typeof Onnx> | undefined;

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

/** Builds the graph when the cache has none, or a damaged one. */
export async function openSession(encoder: LocalEncoder): Promise<Session> {
  loading ??= loadRuntime();
  const { InferenceSession, Tensor } = await loading;
  const session = await InferenceSession.create(graphFile(encoder.spec), OPTIONS).catch(async () =>
    InferenceSession.create(await rebuild(encoder), OPTIONS),
  );
  return async (input, shape) => (await session.run({ x: new Tensor(input, shape) })).y.data as Float32Array;
}

async function rebuild(encoder: LocalEncoder): Promise<Uint8Array> {
  const [{ buildGraph }, { default: writeAtomically }] = await Promise.all([
    import("./build-graph.ts"),
    import("write-file-atomic"),
  ]);
  const bytes = buildGraph(encoder);
  const file = graphFile(encoder.spec);
  // A cache that cannot be written only costs building the graph again next time.
  await mkdir(dirname(file), { recursive: true })
    .then(() => writeAtomically(file, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { fsync: true }))
    .catch(() => {});
  return bytes;
}
