/** At most `count` elements, evenly spread over the list and in its order. */
export function spread<T>(list: readonly T[], count: number): readonly T[] {
  if (list.length <= count) return list;
  return Array.from({ length: count }, (_, at) => list[Math.floor(((at + 0.5) * list.length) / count)]);
}

/** An even sample of a stream of unknown length: all of a short one, and between `most` / 2 and `most` of a long one. */
export class Sample<T> {
  readonly #most: number;
  #kept: { value: T; luck: number }[] = [];
  #seen = 0;
  #share = 1;

  constructor(most: number) {
    this.#most = most;
  }

  /** `make` is called only for an element that is kept. */
  add(make: () => T): void {
    // Multiples of the golden ratio cover the unit interval evenly, and follow no period that a file might have.
    const luck = (this.#seen++ * 0.6180339887498949) % 1;
    if (luck >= this.#share) return;
    this.#kept.push({ value: make(), luck });
    if (this.#kept.length <= this.#most) return;
    this.#share /= 2;
    this.#kept = this.#kept.filter((kept) => kept.luck < this.#share);
  }

  values(): T[] {
    return this.#kept.map(({ value }) => value);
  }
}
