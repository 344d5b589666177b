import type { Transformer } from "./transformer.ts";

/** From token vectors, of shape items × tokens × columns, to the last layer's rows. */
export function buildBert(model: Transformer): Uint8Array {
  const { graph, config, tensors } = model;
  const width = config.hidden_size;
  const firstSegment = tensors.read("embeddings.token_type_embeddings.weight", 0, width);
  const table = tensors
    .read("embeddings.position_embeddings.weight")
    .map((value, at) => value + firstSegment[at % width]);
  const shape = graph.op("Shape", ["x"]);
  const tokens = graph.op("Shape", ["x"], { start: 1, end: 2 });
  const positions = graph.op("Slice", [
    graph.constant(table, [table.length / width, width]),
    graph.integers(0),
    tokens,
  ]);
  let x = model.norm(model.reshape(graph.op("Add", ["x", positions]), -1, width), "embeddings.LayerNorm");
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const attended = model.attention(
      x,
      shape,
      `${layer}.attention.self`,
      model.dense(`${layer}.attention.output.dense`),
    );
    x = model.norm(graph.op("Add", [attended, x]), `${layer}.attention.output.LayerNorm`);
    const fed = model.feedForward(x, model.dense(`${layer}.intermediate.dense`), model.dense(`${layer}.output.dense`));
    x = model.norm(graph.op("Add", [fed, x]), `${layer}.output.LayerNorm`);
  }
  return graph.finish("float", ["items", "tokens", width], x);
}
