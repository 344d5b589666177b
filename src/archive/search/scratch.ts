interface Kind<T> {
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

const MAX_IDLE = 2;
const idle: Scratch[] = [];

/**
 * The working arrays of one search, cut from a buffer that the next search uses again.
 * Allocating megabytes for each one made the garbage collector cost more than the search.
 */
export class Scratch {
  #buffer = new ArrayBuffer(0);
  #used = 0;

  /** No array may outlive the work. */
  static async during<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
    const scratch = idle.pop() ?? new Scratch();
    const result = await work(scratch);
    if (scratch.#used > scratch.#buffer.byteLength) scratch.#buffer = new ArrayBuffer(2 * scratch.#used);
    scratch.#used = 0;
    if (idle.length < MAX_IDLE) idle.push(scratch);
    return result;
  }

  /** With any content. */
  take<T>(kind: Kind<T>, length: number): T {
    const [start, bytes] = [this.#used, length * kind.BYTES_PER_ELEMENT];
    this.#used += Math.ceil(bytes / 8) * 8;
    return this.#used <= this.#buffer.byteLength
      ? new kind(this.#buffer, start, length)
      : new kind(new ArrayBuffer(bytes), 0, length);
  }

  zeros<T extends { fill(value: number): T }>(kind: Kind<T>, length: number): T {
    return this.take(kind, length).fill(0);
  }
}
