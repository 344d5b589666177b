/** A set of item keys. They are dense, so a byte each is far less than a `Set` takes. */
export class KeySet {
  size = 0;
  #held = new Uint8Array(1024);

  has(key: number): boolean {
    return this.#held[key] === 1;
  }

  add(key: number): void {
    if (key >= this.#held.length) {
      const larger = new Uint8Array(2 * key);
      larger.set(this.#held);
      this.#held = larger;
    }
    this.size += 1 - this.#held[key];
    this.#held[key] = 1;
  }
}
