import { readFileSync } from "node:fs";
import { packageFile } from "./package-file.ts";

const PAGE = 65_536;
const CACHE_LINE = 64;
const compiled = new Map<string, WebAssembly.Module>();

interface ArrayKind<T> {
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/**
 * An instance of `kernels/NAME.ts` with a memory of its own, handed out like a stack.
 * Reserving may move the memory, so keep addresses and ask for a view when one is needed.
 */
export class Kernel<Functions> {
  readonly call: Functions;
  readonly #memory: WebAssembly.Memory;
  readonly #base: number;
  #top: number;

  constructor(name: string) {
    const module = compiled.get(name) ?? new WebAssembly.Module(readFileSync(packageFile(`dist/kernels/${name}.wasm`)));
    compiled.set(name, module);
    const { exports } = new WebAssembly.Instance(module);
    this.call = exports as Functions;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#base = (exports.heapBase as () => number)();
    this.#top = this.#base;
  }

  /** Frees all that was reserved. A memory never shrinks and is collected late, so using it again saves much. */
  cleared(): this {
    this.#top = this.#base;
    return this;
  }

  /** The address of that many zeroed bytes. */
  reserve(bytes: number): number {
    const address = Math.ceil(this.#top / CACHE_LINE) * CACHE_LINE;
    const before = this.#memory.buffer.byteLength;
    this.#top = address + bytes;
    // A spare cache line lets SIMD loops read past the end of the last array.
    const missing = this.#top + CACHE_LINE - before;
    if (missing > 0) this.#memory.grow(Math.ceil(missing / PAGE));
    new Uint8Array(this.#memory.buffer).fill(0, address, Math.min(this.#top, before));
    return address;
  }

  /** The address of a copy of the array. */
  put(array: ArrayBufferView): number {
    const address = this.reserve(array.byteLength);
    this.view(Uint8Array, address, array.byteLength).set(
      new Uint8Array(array.buffer, array.byteOffset, array.byteLength),
    );
    return address;
  }

  /** Valid until the next `reserve` or `put`. */
  view<T>(kind: ArrayKind<T>, address: number, length: number): T {
    return new kind(this.#memory.buffer, address, length);
  }

  /** Runs the work, then frees what it reserved. */
  scoped<T>(work: () => T): T {
    const top = this.#top;
    try {
      return work();
    } finally {
      this.#top = top;
    }
  }
}
