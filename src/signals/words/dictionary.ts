import type { Kernel } from "../../io/kernel.ts";

export interface Interning {
  intern(table: number, mask: number, keys: number, size: number, hashes: number, count: number): number;
}

/** Numbers hashes in the order in which they first come, in a kernel's memory. */
export class Dictionary {
  size = 0;
  table = 0;
  mask = 0;
  /** The address of the hashes, by number. */
  keys = 0;
  readonly #kernel: Kernel<Interning>;

  constructor(kernel: Kernel<Interning>) {
    this.#kernel = kernel;
  }

  /** Makes room for that many more. Call it outside `scoped`, which would free the room. */
  expect(count: number): void {
    const slots = 2 ** Math.ceil(Math.log2(1.5 * (this.size + count) + 2));
    if (slots <= this.mask + 1) return;
    const { keys, size } = this;
    this.table = this.#kernel.reserve(slots * 8);
    this.keys = this.#kernel.reserve(slots * 4);
    this.mask = slots - 1;
    this.size = 0;
    this.number(keys, size);
  }

  /** Replaces the hashes at that address by their numbers. */
  number(hashes: number, count: number): void {
    this.size = this.#kernel.call.intern(this.table, this.mask, this.keys, this.size, hashes, count);
  }
}
