import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { InputError } from "../../catalog/errors.ts";

interface Entry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

const BYTES: Readonly<Record<string, number>> = { F32: 4, F16: 2, BF16: 2 };

/** A `model.safetensors` file. Only what is asked for is read: a table of token vectors can take 400 MB. */
export class Safetensors {
  readonly #file: string;
  readonly #descriptor: number;
  readonly #start: number;
  readonly #entries = new Map<string, Entry>();

  constructor(file: string) {
    this.#file = file;
    this.#descriptor = openSync(file, "r");
    try {
      const headerBytes = Number(this.#bytes(0, 8).readBigUInt64LE());
      if (headerBytes > fstatSync(this.#descriptor).size) throw new RangeError("The header is longer than the file.");
      this.#start = 8 + headerBytes;
      for (const [name, entry] of Object.entries<Entry>(JSON.parse(this.#bytes(8, headerBytes).toString()))) {
        this.#entries.set(plainName(name), entry);
      }
    } catch (cause) {
      this.close();
      throw new InputError("this is not a safetensors file. Download it again.", { file }, { cause });
    }
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  shape(name: string): readonly number[] {
    return this.#entry(name).shape;
  }

  /** A tensor's values, or `count` of them from the position `first`. */
  read(name: string, first = 0, count?: number): Float32Array {
    const { dtype, shape, data_offsets } = this.#entry(name);
    const width = BYTES[dtype];
    if (!width) throw new InputError(`${name} holds ${dtype} values, not F32, F16 or BF16.`, { file: this.#file });
    const length = count ?? shape.reduce((product, side) => product * side, 1);
    const { buffer } = this.#bytes(this.#start + data_offsets[0] + first * width, length * width);
    if (dtype === "F32") return new Float32Array(buffer);
    const halves = new Uint16Array(buffer);
    if (dtype === "BF16") return new Float32Array(new Uint32Array(halves).map((bits) => bits << 16).buffer);
    return new Float32Array(halves).map(fromHalf);
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #entry(name: string): Entry {
    const entry = this.#entries.get(name);
    if (!entry) throw new InputError(`the tensor ${name} is missing.`, { file: this.#file });
    return entry;
  }

  #bytes(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length);
    if (readSync(this.#descriptor, bytes, 0, length, position) < length) {
      throw new InputError("the file is cut short. Download it again.", { file: this.#file });
    }
    return bytes;
  }
}

/** Checkpoints with a task head prefix the encoder's tensors, and the first BERTs kept TensorFlow's names. */
function plainName(name: string): string {
  return name
    .replace(/^(bert|dinov2)\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  return (bits >> 15 ? -1 : 1) * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}
