/**
 * Numbers names from 0 in the order that they are first seen. It keeps a 64-bit hash of each and not the name, so a
 * million take 24 MB and hold no text of the file alive.
 */
export class NameIndex {
  size = 0;
  /** Three numbers a slot: the two halves of the hash, and the name's number plus one. */
  #slots = new Int32Array(3 * 1024);

  numberOf(name: string): number {
    let low = 0x811c9dc5 | 0;
    let high = name.length;
    for (let i = 0; i < name.length; i++) {
      const code = name.charCodeAt(i);
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ (high >>> 15) ^ code, 0x9e3779b1);
    }
    const slot = this.#find(low, high);
    if (this.#slots[slot + 2] > 0) return this.#slots[slot + 2] - 1;
    this.#fill(slot, low, high, ++this.size);
    if (6 * this.size > this.#slots.length) this.#grow();
    return this.size - 1;
  }

  #find(low: number, high: number): number {
    const slots = this.#slots;
    const mask = slots.length / 3 - 1;
    let at = (low ^ (high >>> 11)) & mask;
    while (slots[3 * at + 2] > 0 && (slots[3 * at] !== low || slots[3 * at + 1] !== high)) at = (at + 1) & mask;
    return 3 * at;
  }

  #fill(slot: number, low: number, high: number, entry: number): void {
    this.#slots[slot] = low;
    this.#slots[slot + 1] = high;
    this.#slots[slot + 2] = entry;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let i = 0; i < old.length; i += 3) {
      if (old[i + 2] > 0) this.#fill(this.#find(old[i], old[i + 1]), old[i], old[i + 1], old[i + 2]);
    }
  }
}
