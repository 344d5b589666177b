import type { Output } from "../../io/atomic-file.ts";
import { defuseFormula, FORMULA_STARTS } from "./formulas.ts";
import type { Rows, TableWriter } from "./table-writer.ts";

const LINE_FEED = 10;
const ASCII = 128;
const REMEMBERED = 50_000;

/** Writes CSV or TSV with LF line ends, quoting only the cells that need it. */
export async function delimitedWriter(
  header: readonly string[],
  output: Output,
  separator: "," | "\t",
  exact: boolean,
): Promise<TableWriter> {
  const encoder = new RowEncoder(separator, exact, header.lastIndexOf("predicted_category"));
  const write = (rows: Rows): Promise<void> => output.write(encoder.encode(rows));
  await write([header]);
  return { ...output, write };
}

/** Copies plain cells straight into bytes, which spares the heap a string for each cell and line. */
class RowEncoder {
  readonly #separator: number;
  readonly #exact: boolean;
  readonly #needsQuotes: RegExp;
  readonly #special: Uint8Array;
  readonly #specialFirst: Uint8Array;
  readonly #categoryColumn: number;
  readonly #categories = new Map<string, Uint8Array>();
  #bytes = Buffer.alloc(0);
  /** An output still uses the bytes of one write while the next are made. */
  #spare = Buffer.alloc(0);

  constructor(separator: string, exact: boolean, categoryColumn: number) {
    const marks = (signs: string): Uint8Array =>
      Uint8Array.from({ length: ASCII }, (_, code) => Number(signs.includes(String.fromCharCode(code))));
    this.#separator = separator.charCodeAt(0);
    this.#exact = exact;
    this.#categoryColumn = categoryColumn;
    this.#needsQuotes = new RegExp(`["\\r\\n${separator}]`);
    this.#special = marks(`"\r\n${separator}`);
    this.#specialFirst = marks(FORMULA_STARTS);
  }

  encode(rows: Rows): Uint8Array {
    [this.#bytes, this.#spare] = [this.#spare, this.#bytes];
    let at = 0;
    for (const cells of rows) {
      for (let i = 0; i < cells.length; i++) {
        const cell = cells[i];
        // Three bytes for a character, two quotes, an apostrophe and the separator.
        if (at + 3 * cell.length + 4 > this.#bytes.length) this.#grow(at + 3 * cell.length + 4);
        if (cell !== "") at = i === this.#categoryColumn ? this.#putCategory(cell, at) : this.#put(cell, at);
        this.#bytes[at++] = i + 1 < cells.length ? this.#separator : LINE_FEED;
      }
    }
    return this.#bytes.subarray(0, at);
  }

  #put(cell: string, at: number): number {
    const bytes = this.#bytes;
    const special = this.#special;
    const { length } = cell;
    let i = 0;
    for (; i < length; i++) {
      const code = cell.charCodeAt(i);
      if (code >= ASCII || special[code] === 1) break;
      bytes[at + i] = code;
    }
    if (i === length && this.#specialFirst[bytes[at]] === 0) return at + length;
    const text = this.#exact ? cell : defuseFormula(cell);
    return at + bytes.write(this.#needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text, at);
  }

  #putCategory(cell: string, at: number): number {
    const known = this.#categories.get(cell);
    if (known) this.#bytes.set(known, at);
    const end = known ? at + known.length : this.#put(cell, at);
    if (!known && this.#categories.size < REMEMBERED)
      this.#categories.set(cell, new Uint8Array(this.#bytes.subarray(at, end)));
    return end;
  }

  #grow(size: number): void {
    const larger = Buffer.allocUnsafeSlow(2 * size);
    this.#bytes.copy(larger);
    this.#bytes = larger;
  }
}
