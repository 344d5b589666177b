import { join } from "node:path";
import { buildBert } from "./bert.ts";
import { readJson } from "./checkpoint.ts";
import { buildDinov2 } from "./dinov2.ts";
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
