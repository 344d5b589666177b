import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import {
  type AttributeProtoSchema,
  AttributeProto_AttributeType as AttributeType,
  TensorProto_DataType as DataType,
  ModelProtoSchema,
  type NodeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from "onnx-buf";

type Values = Float32Array | Int8Array | Uint8Array | BigInt64Array;
type Attributes = Readonly<Record<string, number | readonly number[]>>;

const CONTRIB = "com.microsoft";
const DATA_TYPES = {
  Float32Array: DataType.FLOAT,
  Int8Array: DataType.INT8,
  Uint8Array: DataType.UINT8,
  BigInt64Array: DataType.INT64,
};

/** An ONNX graph under construction, with one input `x` and one output `y`. Every other value has a made-up name. */
export class Graph {
  readonly #nodes: MessageInitShape<typeof NodeProtoSchema>[] = [];
  readonly #constants: MessageInitShape<typeof TensorProtoSchema>[] = [];

  constant(values: Values, shape: readonly number[] = [values.length]): string {
    const name = `c${this.#constants.length}`;
    this.#constants.push({
      name,
      dims: shape.map(BigInt),
      dataType: DATA_TYPES[values[Symbol.toStringTag]],
      rawData: new Uint8Array(values.buffer as ArrayBuffer, values.byteOffset, values.byteLength),
    });
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  /** Adds a node and names its output. `ms.` marks an operator of ONNX Runtime's own; "" skips an optional input. */
  op(operator: string, inputs: readonly string[], attributes: Attributes = {}): string {
    const output = `v${this.#nodes.length}`;
    this.#nodes.push({
      name: output,
      opType: operator.replace("ms.", ""),
      domain: operator.startsWith("ms.") ? CONTRIB : "",
      input: [...inputs],
      output: [output],
      attribute: Object.entries(attributes).map(([name, value]) => attribute(name, value)),
    });
    return output;
  }

  /** The bytes of the model file. A side that is a string may differ from run to run. */
  finish(input: "float" | "bytes", shape: readonly (number | string)[], output: string): Uint8Array {
    const model = create(ModelProtoSchema, {
      irVersion: 8n,
      opsetImport: [
        { domain: "", version: 17n },
        { domain: CONTRIB, version: 1n },
      ],
      graph: {
        name: "encoder",
        node: [...this.#nodes, { opType: "Identity", input: [output], output: ["y"] }],
        initializer: this.#constants,
        input: [declare("x", input === "float" ? DataType.FLOAT : DataType.UINT8, shape)],
        output: [declare("y", DataType.FLOAT, ["rows", "width"])],
      },
    });
    return toBinary(ModelProtoSchema, model);
  }
}

function attribute(name: string, value: number | readonly number[]): MessageInitShape<typeof AttributeProtoSchema> {
  if (typeof value !== "number") return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  if (name === "epsilon") return { name, type: AttributeType.FLOAT, f: value };
  return { name, type: AttributeType.INT, i: BigInt(value) };
}

function declare(
  name: string,
  elemType: DataType,
  shape: readonly (number | string)[],
): MessageInitShape<typeof ValueInfoProtoSchema> {
  const dim = shape.map((side) => ({
    value:
      typeof side === "string"
        ? { case: "dimParam" as const, value: side }
        : { case: "dimValue" as const, value: BigInt(side) },
  }));
  return { name, type: { value: { case: "tensorType", value: { elemType, shape: { dim } } } } };
}
