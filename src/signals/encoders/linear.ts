import type { EncoderSpec } from "../features.ts";
import type { Graph } from "./graph.ts";

/** A dense layer as PyTorch keeps it: `weights` has a row for each output. */
export interface Dense {
  readonly inputs: number;
  readonly outputs: number;
  readonly weights: Float32Array;
  readonly bias: Float32Array;
}

/** Multiplies one matrix of activations by a layer's weights. The caller fuses the bias into what comes next. */
export type Product = (layer: Dense) => string;

const LARGEST = 127;
const ZERO = 128;

export function productOf(graph: Graph, x: string, precision: EncoderSpec["precision"], floor?: number): Product {
  if (precision === "float") {
    return (layer) => {
      const weights = transposed(
        layer,
        new Float32Array(layer.weights.length),
        new Float32Array(layer.outputs).fill(1),
      );
      return graph.op("MatMul", [x, graph.constant(weights, [layer.inputs, layer.outputs])]);
    };
  }
  // Scaled per row, so that an item's result does not depend on the others in its batch.
  // Where no value is below `floor`, the largest needs no pass for the magnitudes.
  const largest = graph.op("ReduceMax", [floor === undefined ? graph.op("Abs", [x]) : x], { axes: [1] });
  const range = graph.op("Max", [largest, graph.scalar(Math.max(-(floor ?? 0), 1e-12))]);
  const step = graph.op("Div", [range, graph.scalar(LARGEST)]);
  const steps = graph.op("Reshape", [step, graph.integers(-1)]);
  const zero = graph.constant(Uint8Array.of(ZERO), []);
  const zeros = graph.op("Expand", [zero, graph.op("Shape", [steps])]);
  const bytes = graph.op("QuantizeLinear", [x, steps, zeros], { axis: 0 });
  return (layer) => {
    const scales = weightSteps(layer);
    const weights = transposed(layer, new Int8Array(layer.weights.length), scales);
    const constants = [graph.constant(weights, [layer.inputs, layer.outputs]), graph.scalar(1), graph.constant(scales)];
    return graph.op("Mul", [graph.op("ms.MatMulIntegerToFloat", [bytes, ...constants, zero]), step]);
  };
}

function weightSteps({ inputs, outputs, weights }: Dense): Float32Array {
  return Float32Array.from({ length: outputs }, (_, output) => {
    let largest = 1e-20;
    for (let at = output * inputs, end = at + inputs; at < end; at++)
      largest = Math.max(largest, Math.abs(weights[at]));
    return largest / LARGEST;
  });
}

function transposed<T extends Float32Array | Int8Array>(layer: Dense, into: T, steps: Float32Array): T {
  const { inputs, outputs, weights } = layer;
  const whole = into instanceof Int8Array;
  for (let output = 0; output < outputs; output++) {
    for (let input = 0; input < inputs; input++) {
      const value = weights[output * inputs + input] / steps[output];
      into[input * outputs + output] = whole ? Math.floor(value + 0.5) : value;
    }
  }
  return into;
}

/** The layer followed by a factor for each output. */
export function scaleOutputs(layer: Dense, factors: Float32Array): Dense {
  const weights = layer.weights.slice();
  for (let output = 0, at = 0; output < layer.outputs; output++) {
    for (const end = at + layer.inputs; at < end; at++) weights[at] *= factors[output];
  }
  return { ...layer, weights, bias: layer.bias.map((value, output) => value * factors[output]) };
}

/** The layer applied to `x * factors + offsets`, as a layer applied to `x`. */
export function absorbInputs(layer: Dense, offsets: Float32Array, factors?: Float32Array): Dense {
  const weights = layer.weights.slice();
  const bias = layer.bias.map((value, output) => {
    let sum = value;
    for (let input = 0, at = output * layer.inputs; input < layer.inputs; input++, at++) {
      sum += weights[at] * offsets[input];
      if (factors) weights[at] *= factors[input];
    }
    return sum;
  });
  return { ...layer, weights, bias };
}
