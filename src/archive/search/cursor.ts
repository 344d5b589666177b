import { InputError } from "../../catalog/errors.ts";

export type Position = readonly [value: number, key: number];

/**
 * Keeps the pages of one search in one order while the collection changes. It holds the last hit's position, and
 * every figure that the first page took from the collection as a whole, such as how rare a word is.
 */
export class Cursor {
  readonly after: Position | undefined;
  readonly #figures: number[] = [];
  #taken = 0;

  constructor(text?: string) {
    if (!text) return;
    const numbers = Buffer.from(text, "base64url").toString().split(",").map(Number);
    if (numbers.length < 3 || !numbers.every(Number.isFinite)) {
      throw new InputError('That cursor is not one that a search gave. Pass the "next" of the page before, unchanged.');
    }
    this.after = [numbers[0], numbers[1]];
    this.#figures = numbers.slice(2);
  }

  /** The figure as it was for the first page. Every page must ask for its figures in the same order. */
  freeze(measure: () => number): number {
    if (this.#taken === this.#figures.length) this.#figures.push(measure());
    return this.#figures[this.#taken++];
  }

  encode(last: Position): string {
    return Buffer.from([...last, ...this.#figures].join()).toString("base64url");
  }
}
