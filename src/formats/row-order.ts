/** Puts rows back in the order of their file, after variants were gathered by product. */
export class RowOrder<Row> {
  readonly #early = new Map<number, Row>();
  #next = 0;

  /** Appends to `ready` the rows whose turn has come. */
  add(position: number, row: Row, ready: Row[]): void {
    if (position !== this.#next) return void this.#early.set(position, row);
    ready.push(row);
    for (let early = this.#early.get(++this.#next); early !== undefined; early = this.#early.get(++this.#next)) {
      ready.push(early);
      this.#early.delete(this.#next);
    }
  }

  /** The rows still waiting, because the caller left some out. */
  rest(): Row[] {
    return [...this.#early].sort(([a], [b]) => a - b).map(([, row]) => row);
  }
}
