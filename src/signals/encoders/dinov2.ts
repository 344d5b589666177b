import { absorbInputs, type Dense, productOf, scaleOutputs } from "./linear.ts";
import type { Transformer } from "./transformer.ts";

/** From `preprocessor_config.json`. */
export interface PixelStatistics {
  readonly image_mean?: readonly number[];
  readonly image_std?: readonly number[];
}

/** From RGB bytes, of shape items × side × side × 3 with `grid` patches a side, to the last layer's rows. */
export function buildDinov2(model: Transformer, grid: number, statistics: PixelStatistics = {}): Uint8Array {
  const { graph, config, tensors } = model;
  const { hidden_size: width, patch_size: patch } = config;
  const projection = patchProjection(model.dense("embeddings.patch_embeddings.projection"), statistics);
  const strips = graph.op("Transpose", [model.reshape("x", -1, patch, grid, patch * 3)], { perm: [0, 2, 1, 3] });
  const pixels = graph.op("Cast", [model.reshape(strips, -1, projection.inputs)], { to: 1 });
  const patches = model.reshape(productOf(graph, pixels, "float")(projection), -1, grid * grid, width);

  // The class token is a row of zeros before the patches, to which its own vector is added with its position.
  const classToken = tensors.read("embeddings.cls_token");
  const offsets = resizePositions(tensors.read("embeddings.position_embeddings"), width, grid).map(
    (value, at) => value + (at < width ? classToken[at] : projection.bias[at % width]),
  );
  const padded = graph.op("Pad", [patches, graph.integers(0, 1, 0, 0, 0, 0)]);
  let x = model.reshape(graph.op("Add", [padded, graph.constant(offsets, [grid * grid + 1, width])]), -1, width);

  const shape = graph.integers(-1, grid * grid + 1, width);
  const [up, down] = config.use_swiglu_ffn ? ["weights_in", "weights_out"] : ["fc1", "fc2"];
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const scaled = (name: string, scale: string): Dense =>
      scaleOutputs(model.dense(`${layer}.${name}`), tensors.read(`${layer}.${scale}.lambda1`));
    const output = scaled("attention.output.dense", "layer_scale1");
    const attended = model.attention(model.norm(x, `${layer}.norm1`), shape, `${layer}.attention.attention`, output);
    x = graph.op("Add", [attended, x]);
    const first = model.dense(`${layer}.mlp.${up}`);
    const fed = model.feedForward(model.norm(x, `${layer}.norm2`), first, scaled(`mlp.${down}`, "layer_scale2"));
    x = graph.op("Add", [fed, x]);
  }
  return graph.finish("bytes", ["items", grid * patch, grid * patch, 3], model.norm(x, "layernorm"));
}

/** The convolution as a dense layer over a patch's interleaved bytes, with their normalisation folded in. */
function patchProjection(convolution: Dense, statistics: PixelStatistics): Dense {
  const { image_mean = [0.485, 0.456, 0.406], image_std = [0.229, 0.224, 0.225] } = statistics;
  const { inputs } = convolution;
  const weights = convolution.weights.map((_, at, planar) => {
    const input = at % inputs;
    return planar[at - input + (input % 3) * (inputs / 3) + Math.floor(input / 3)];
  });
  const offsets = Float32Array.from({ length: inputs }, (_, at) => -image_mean[at % 3] / image_std[at % 3]);
  const factors = Float32Array.from({ length: inputs }, (_, at) => 1 / 255 / image_std[at % 3]);
  return absorbInputs({ ...convolution, weights }, offsets, factors);
}

/** PyTorch's bicubic interpolation of the patches' positions. The class token's stays first. */
function resizePositions(table: Float32Array, width: number, grid: number): Float32Array {
  const trained = Math.sqrt(table.length / width - 1);
  const taps = (to: number): [from: number, weight: number][] => {
    const centre = ((to + 0.5) * trained) / grid - 0.5;
    return [-1, 0, 1, 2].map((step) => {
      const from = Math.floor(centre) + step;
      const d = Math.abs(from - centre);
      const weight = d <= 1 ? (1.25 * d - 2.25) * d * d + 1 : -0.75 * (((d - 5) * d + 8) * d - 4);
      return [Math.min(Math.max(from, 0), trained - 1), weight];
    });
  };
  const resized = new Float32Array((grid * grid + 1) * width);
  resized.set(table.subarray(0, width));
  for (let cell = 0; cell < grid * grid; cell++) {
    for (const [y, down] of taps(Math.floor(cell / grid))) {
      for (const [x, across] of taps(cell % grid)) {
        const source = (1 + y * trained + x) * width;
        for (let at = 0; at < width; at++) resized[(1 + cell) * width + at] += down * across * table[source + at];
      }
    }
  }
  return resized;
}
