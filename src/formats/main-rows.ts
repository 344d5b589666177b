import type { Cells, Variants } from "./layouts/layout.ts";
import { NameIndex } from "./name-index.ts";
import type { Table } from "./tables/table.ts";

const NONE = -1;

/** For each row, the position of its product's main row: the first to claim its key, or else the first to have it. */
export async function findMainRows(table: Table, variants: Variants): Promise<Int32Array> {
  const keys = new RowKeys(variants);
  const { columns } = variants;
  if (table.skim) for await (const rows of table.skim(columns)) keys.add(rows);
  else {
    for await (const { rows } of table.batches(true))
      keys.add(rows.map((cells) => columns.map((column) => cells[column] ?? "")));
  }
  return keys.mainRows();
}

class RowKeys {
  readonly #variants: Variants;
  readonly #names = new NameIndex();
  /** By row, the number of its key. By that number, the row that claimed it. */
  #keys: Int32Array = new Int32Array(0);
  #claimants: Int32Array = new Int32Array(0);
  #rows = 0;

  constructor(variants: Variants) {
    this.#variants = variants;
  }

  add(rows: readonly Cells[]): void {
    const { key, claims } = this.#variants;
    this.#keys = withRoom(this.#keys, this.#rows + rows.length);
    let last = "";
    let lastNumber = NONE;
    for (let i = 0; i < rows.length; i++) {
      const name = key(rows[i]);
      if (name !== last) lastNumber = name === "" ? NONE : this.#names.numberOf(name);
      last = name;
      const claimed = claims?.(rows[i]);
      for (let c = 0; claimed && c < claimed.length; c++) {
        if (claimed[c] !== "") this.#claim(claimed[c] === last ? lastNumber : this.#names.numberOf(claimed[c]));
      }
      this.#keys[this.#rows++] = lastNumber;
    }
  }

  mainRows(): Int32Array {
    const mains = this.#keys.subarray(0, this.#rows);
    const claimants = withRoom(this.#claimants, this.#names.size);
    for (let row = 0; row < mains.length; row++) {
      const number = mains[row];
      if (number !== NONE && claimants[number] === NONE) claimants[number] = row;
      mains[row] = number === NONE ? row : claimants[number];
    }
    return mains;
  }

  #claim(number: number): void {
    this.#claimants = withRoom(this.#claimants, number + 1);
    if (this.#claimants[number] === NONE) this.#claimants[number] = this.#rows;
  }
}

function withRoom(values: Int32Array, length: number): Int32Array {
  if (length <= values.length) return values;
  const grown = new Int32Array(2 * length).fill(NONE);
  grown.set(values);
  return grown;
}
