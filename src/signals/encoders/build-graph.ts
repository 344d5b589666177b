import { join } from "node:path";
import { buildBert } from "./bert.ts";
import { readJson } from "./checkpoint.ts";
import { buildDinov2 } from "./dinov2.ts";
import { Graph } from "./graph.ts";
import { type LocalEncoder, patchGrid } from "./local-encoder.ts";
import { Safetensors } from "./safetensors.ts";
import { Transformer } from "./transformer.ts";

/** The bytes of the encoder's ONNX file. */
export function buildGraph(encoder: LocalEncoder): Uint8Array {
  const { kind, spec, folder, config } = encoder;
  const tensors = new Safetensors(join(folder, "model.safetensors"));
  try {
    const model = new Transformer(config, tensors, spec.precision);
    if (kind === "text") return buildBert(model);
    return buildDinov2(model, patchGrid(encoder), readJson(folder, "preprocessor_config.json"));
  } finally {
    tensors.close();
  }
}

/** Multiplies a square of bytes by a square of the largest weights. */
export function buildLargestProduct(side: number): Uint8Array {
  const graph = new Graph();
  const weights = graph.constant(new Int8Array(side * side).fill(127), [side, side]);
  const product = graph.op("ms.MatMulIntegerToFloat", ["x", weights, graph.scalar(1), graph.scalar(1)]);
  return graph.finish("bytes", [side, side], product);
}
