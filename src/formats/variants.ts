import { InputError } from "../catalog/errors.ts";
import type { CatalogueItem } from "./catalogue.ts";
import type { Cells, Variants } from "./layouts/layout.ts";
import { NameIndex } from "./name-index.ts";
import type { ItemMaker } from "./row-item.ts";
import type { Table } from "./tables/table.ts";

interface Product {
  readonly rows: Cells[];
  readonly positions: number[];
  row: number;
  missing: number;
}

/**
 * Makes one item of each product's rows, wherever they lie. A first reading finds which rows belong together, so the
 * second holds a product only until its last row has come.
 */
export async function* foldVariants(
  table: Table,
  variants: Variants,
  makeItem: ItemMaker,
): AsyncIterable<CatalogueItem[]> {
  const mains = await findMainRows(table, variants);
  const sizes = new Int32Array(mains.length);
  for (const main of mains) sizes[main]++;
  const open = new Map<number, Product>();
  const waiting: Product[] = [];
  let position = 0;
  for await (const { rows, numbers } of table.batches()) {
    for (let i = 0; i < rows.length; i++, position++) {
      const main = mains[position];
      let product = sizes[main] === 1 ? undefined : open.get(main);
      if (!product) {
        product = { rows: [rows[i]], positions: [position], row: numbers[i], missing: sizes[main] - 1 };
        waiting.push(product);
        if (product.missing > 0) open.set(main, product);
        continue;
      }
      if (main === position) {
        product.rows.unshift(rows[i]);
        product.positions.unshift(position);
        product.row = numbers[i];
      } else {
        product.rows.push(rows[i]);
        product.positions.push(position);
      }
      if (--product.missing === 0) open.delete(main);
    }
    const unfinished = waiting.findIndex(({ missing }) => missing > 0);
    const whole = waiting.splice(0, unfinished < 0 ? waiting.length : unfinished);
    for (let start = 0; start < whole.length; start += LARGEST_BATCH) {
      yield whole.slice(start, start + LARGEST_BATCH).map(({ rows, row, positions }) => makeItem(rows, row, positions));
    }
  }
  if (position !== mains.length) throw new InputError("it changed while it was read. Try again.", { file: table.name });
}

const LARGEST_BATCH = 4096;
const NONE = -1;
const NO_NAMES: readonly string[] = [];

/** For each row, the position of its product's main row: the first to claim its key, or else the first to have it. */
async function findMainRows(table: Table, { key, claims, columns }: Variants): Promise<Int32Array> {
  const names = new NameIndex();
  const keys = new GrowingList();
  const claimants = new GrowingList();
  let position = 0;
  let last = "";
  let lastNumber = NONE;
  for await (const rows of pickCells(table, columns)) {
    for (const cells of rows) {
      const name = key(cells);
      if (name !== last) lastNumber = name === "" ? NONE : names.numberOf(name);
      last = name;
      keys.set(position, lastNumber);
      for (const claimed of claims?.(cells) ?? NO_NAMES) {
        if (claimed === "") continue;
        const number = claimed === last ? lastNumber : names.numberOf(claimed);
        if (claimants.get(number) === NONE) claimants.set(number, position);
      }
      position++;
    }
  }
  const mains = new Int32Array(position);
  for (let row = 0; row < position; row++) {
    const number = keys.get(row);
    if (number !== NONE && claimants.get(number) === NONE) claimants.set(number, row);
    mains[row] = number === NONE ? row : claimants.get(number);
  }
  return mains;
}

async function* pickCells(table: Table, columns: readonly number[]): AsyncIterable<Cells[]> {
  if (table.skim) return yield* table.skim(columns);
  for await (const { rows } of table.batches(true))
    yield rows.map((cells) => columns.map((column) => cells[column] ?? ""));
}

class GrowingList {
  #values = new Int32Array(0);

  get(index: number): number {
    return index < this.#values.length ? this.#values[index] : NONE;
  }

  set(index: number, value: number): void {
    if (index >= this.#values.length) {
      const old = this.#values;
      this.#values = new Int32Array(2 * index + 1024).fill(NONE);
      this.#values.set(old);
    }
    this.#values[index] = value;
  }
}
