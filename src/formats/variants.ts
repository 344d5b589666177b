import { InputError } from "../catalog/errors.ts";
import type { CatalogueItem } from "./catalogue.ts";
import type { Cells, Variants } from "./layouts/layout.ts";
import { findMainRows } from "./main-rows.ts";
import type { ItemMaker } from "./row-item.ts";
import type { RowBatch, Table } from "./tables/table.ts";

const LARGEST_BATCH = 4096;

interface Product {
  readonly main: number;
  readonly rows: Cells[];
  readonly positions: number[];
  row: number;
  /** How many of its rows have come. The main one has the first place, and the others follow in their order. */
  found: number;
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
  const products = new Products(await findMainRows(table, variants));
  const toItem = ({ rows, row, positions }: Product): CatalogueItem => makeItem(rows, row, positions);
  const changed = (): InputError => new InputError("it changed while it was read. Try again.", { file: table.name });
  for await (const batch of table.batches()) {
    if (batch.rows.length > products.rowsLeft) throw changed();
    const whole = products.add(batch);
    for (let at = 0; at < whole.length; at += LARGEST_BATCH) yield whole.slice(at, at + LARGEST_BATCH).map(toItem);
  }
  if (products.rowsLeft > 0) throw changed();
}

class Products {
  readonly #mains: Int32Array;
  readonly #sizes: Int32Array;
  /** In the order of their first rows. */
  readonly #waiting: Product[] = [];
  /** Those that another product's row has cut short, by their main row. Most files have none. */
  readonly #interrupted = new Map<number, Product>();
  #current: Product | undefined;
  #position = 0;

  constructor(mains: Int32Array) {
    this.#mains = mains;
    this.#sizes = new Int32Array(mains.length);
    for (let row = 0; row < mains.length; row++) this.#sizes[mains[row]]++;
  }

  get rowsLeft(): number {
    return this.#mains.length - this.#position;
  }

  /** Gives the products that are now whole, up to the first that is not. */
  add({ rows, numbers }: RowBatch): Product[] {
    for (let i = 0; i < rows.length; i++) {
      const position = this.#position++;
      const main = this.#mains[position];
      const product = this.#current?.main === main ? this.#current : this.#turnTo(main);
      // A main row may itself be the variant of another product, and then never comes.
      const beforeMain = position < main && this.#mains[main] === main;
      const place = position === main ? 0 : product.found + (beforeMain ? 1 : 0);
      product.rows[place] = rows[i];
      product.positions[place] = position;
      product.found++;
      if (place === 0) product.row = numbers[i];
    }
    const unfinished = this.#waiting.findIndex(isUnfinished);
    return this.#waiting.splice(0, unfinished < 0 ? this.#waiting.length : unfinished);
  }

  #turnTo(main: number): Product {
    if (this.#current && isUnfinished(this.#current)) this.#interrupted.set(this.#current.main, this.#current);
    let product = this.#interrupted.size > 0 ? this.#interrupted.get(main) : undefined;
    if (product) this.#interrupted.delete(main);
    else {
      const size = this.#sizes[main];
      product = { main, rows: new Array(size), positions: new Array(size), row: 0, found: 0 };
      this.#waiting.push(product);
    }
    this.#current = product;
    return product;
  }
}

function isUnfinished({ rows, found }: Product): boolean {
  return found < rows.length;
}
