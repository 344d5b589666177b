import type { EncoderSpec } from "../features.ts";
import type { Config } from "./checkpoint.ts";
import { Graph } from "./graph.ts";
import { absorbInputs, type Dense, type Product, productOf } from "./linear.ts";
import type { Safetensors } from "./safetensors.ts";

const GELU_FLOOR = -0.171;

/** The parts that BERT and DINOv2 share. Activations are matrices with a row for each token of each item. */
export class Transformer {
  readonly graph = new Graph();
  readonly config: Config;
  readonly tensors: Safetensors;
  readonly #precision: EncoderSpec["precision"];

  constructor(config: Config, tensors: Safetensors, precision: EncoderSpec["precision"]) {
    this.config = config;
    this.tensors = tensors;
    this.#precision = precision;
  }

  dense(name: string): Dense {
    const weights = this.tensors.read(`${name}.weight`);
    const [outputs] = this.tensors.shape(`${name}.weight`);
    const bias = this.tensors.has(`${name}.bias`) ? this.tensors.read(`${name}.bias`) : new Float32Array(outputs);
    return { inputs: weights.length / outputs, outputs, weights, bias };
  }

  reshape(x: string, ...shape: number[]): string {
    return this.graph.op("Reshape", [x, this.graph.integers(...shape)]);
  }

  norm(x: string, name: string): string {
    const [weight, bias] = ["weight", "bias"].map((part) => this.graph.constant(this.tensors.read(`${name}.${part}`)));
    const epsilon = this.config.layer_norm_eps ?? (this.config.model_type === "bert" ? 1e-12 : 1e-6);
    return this.graph.op("LayerNormalization", [x, weight, bias], { epsilon });
  }

  /** `shape` is a value that holds the numbers of items, tokens and columns. */
  attention(x: string, shape: string, name: string, output: Dense): string {
    const { graph, config } = this;
    const [query, key, value] = ["query", "key", "value"].map((part) => this.dense(`${name}.${part}`));
    const product = this.#product(x);
    // The keys' bias cancels in the softmax, and the values' passes through it into the output layer.
    const parts = [this.#add(product(query), query.bias), product(key), product(value)];
    const mixed = graph.op(
      "ms.MultiHeadAttention",
      parts.map((part) => graph.op("Reshape", [part, shape])),
      { num_heads: config.num_attention_heads },
    );
    return this.#linear(this.reshape(mixed, -1, config.hidden_size), absorbInputs(output, value.bias));
  }

  feedForward(x: string, up: Dense, down: Dense): string {
    const { graph, config } = this;
    const { hidden_act = "gelu" } = config;
    const wide = this.#product(x)(up);
    if (config.use_swiglu_ffn) {
      const both = this.#add(wide, up.bias);
      const [gate, signal] = [0, down.inputs].map((start) =>
        graph.op("Slice", [both, graph.integers(start), graph.integers(start + down.inputs), graph.integers(1)]),
      );
      return this.#linear(graph.op("Mul", [graph.op("Mul", [gate, graph.op("Sigmoid", [gate])]), signal]), down);
    }
    if (hidden_act === "relu") return this.#linear(graph.op("Relu", [this.#add(wide, up.bias)]), down, 0);
    const active = graph.op(hidden_act === "gelu" ? "ms.BiasGelu" : "ms.FastGelu", [wide, graph.constant(up.bias)]);
    return this.#linear(active, down, GELU_FLOOR);
  }

  #product(x: string, floor?: number): Product {
    return productOf(this.graph, x, this.#precision, floor);
  }

  #linear(x: string, layer: Dense, floor?: number): string {
    return this.#add(this.#product(x, floor)(layer), layer.bias);
  }

  #add(x: string, bias: Float32Array): string {
    return this.graph.op("Add", [x, this.graph.constant(bias)]);
  }
}
