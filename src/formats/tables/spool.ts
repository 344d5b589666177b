import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { explainFileError } from "../../io/file-errors.ts";

const IN_MEMORY = 8 * 1024 * 1024;
/** XML 1.0 cannot hold these characters, so they can part cells and rows. */
const CELL = "\0";
const ROW = "\x01";
const abandoned = new FinalizationRegistry<number>(closeSync);

/** Batches of rows from XML, set aside: the first few megabytes in memory, the rest in a temporary file with no name. */
export class Spool {
  readonly #pieces: (Buffer | { start: number; length: number })[] = [];
  #size = 0;
  #written = 0;
  #file: number | undefined;

  get length(): number {
    return this.#pieces.length;
  }

  push(rows: readonly string[][]): void {
    const bytes = Buffer.from(rows.map((cells) => cells.join(CELL)).join(ROW));
    this.#size += bytes.length;
    if (this.#size <= IN_MEMORY) return void this.#pieces.push(bytes);
    try {
      this.#file ??= this.#open();
      writeFileSync(this.#file, bytes);
    } catch (error) {
      throw explainFileError(error, tmpdir(), "write");
    }
    this.#pieces.push({ start: this.#written, length: bytes.length });
    this.#written += bytes.length;
  }

  /** The rows of a batch, the short ones filled up to `width`. */
  at(index: number, width: number): string[][] {
    const rows = this.#bytesAt(index)
      .toString()
      .split(ROW)
      .map((line) => line.split(CELL));
    for (const cells of rows) while (cells.length < width) cells.push("");
    return rows;
  }

  close(): void {
    if (this.#file !== undefined && abandoned.unregister(this)) closeSync(this.#file);
    this.#pieces.length = 0;
  }

  #bytesAt(index: number): Buffer {
    const piece = this.#pieces[index];
    if (Buffer.isBuffer(piece)) return piece;
    const bytes = Buffer.allocUnsafe(piece.length);
    readSync(this.#file as number, bytes, 0, piece.length, piece.start);
    return bytes;
  }

  #open(): number {
    const path = join(tmpdir(), `shelfmark-${randomUUID()}`);
    const file = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    abandoned.register(this, file, this);
    return file;
  }
}
