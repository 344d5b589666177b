import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { explainFileError } from "../../io/file-errors.ts";

const IN_MEMORY = 8 * 1024 * 1024;
const abandoned = new FinalizationRegistry<number>(closeSync);

/** Texts set aside to be read again: the first few megabytes in memory, the rest in a temporary file with no name. */
export class Spool {
  readonly #pieces: (Buffer | { start: number; length: number })[] = [];
  #size = 0;
  #written = 0;
  #file: number | undefined;

  get length(): number {
    return this.#pieces.length;
  }

  push(text: string): void {
    const bytes = Buffer.from(text);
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

  at(index: number): string {
    const piece = this.#pieces[index];
    if (Buffer.isBuffer(piece)) return piece.toString();
    const bytes = Buffer.allocUnsafe(piece.length);
    readSync(this.#file as number, bytes, 0, piece.length, piece.start);
    return bytes.toString();
  }

  close(): void {
    if (this.#file !== undefined && abandoned.unregister(this)) closeSync(this.#file);
    this.#pieces.length = 0;
  }

  #open(): number {
    const path = join(tmpdir(), `shelfmark-${randomUUID()}`);
    const file = openSync(path, "wx+", 0o600);
    unlinkSync(path);
    abandoned.register(this, file, this);
    return file;
  }
}
