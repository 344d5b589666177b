import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline, Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { InputError } from "../catalog/errors.ts";
import { explainFileError } from "../io/file-errors.ts";
import { LIMITS } from "./limits.ts";

/** A path, `-` for standard input, or bytes with a name for messages. */
export type Source = string | { readonly name: string; readonly bytes: Uint8Array | AsyncIterable<Uint8Array> };

/** Reads from the start. Pass `again` unless it is the last reading: a stream must then be kept in memory. */
export type Reading<T> = (again?: boolean) => AsyncIterable<T>;

/** A source's bytes, unzipped if they were gzip. It holds no file open between readings. */
export interface Bytes {
  readonly name: string;
  /** Set when a file holds just these bytes, and can be read at any position. */
  readonly path?: string;
  /** The first chunk, for recognising the format. */
  readonly head: Buffer;
  readonly chunks: Reading<Buffer>;
  shareRead(): number | undefined;
}

/** A chunk becomes a batch. V8 maps memory anew for each string of 128 KB, so this stays under half of that. */
const CHUNK = 56 * 1024;

export async function openBytes(source: Source): Promise<Bytes> {
  const name = typeof source !== "string" ? source.name : source === "-" ? "standard input" : source;
  const { read, size, path } = await locate(source);
  let position = 0;
  async function* stored(again?: boolean): AsyncIterable<Buffer> {
    position = 0;
    try {
      for await (const chunk of read(again)) {
        position += chunk.length;
        yield chunk;
      }
    } catch (error) {
      throw explainFileError(error, name, "read");
    }
  }
  const shareRead = (): number | undefined => (size ? position / size : undefined);
  const head = (await first(stored(true))) ?? Buffer.alloc(0);
  if (head[0] !== 0x1f || head[1] !== 0x8b) return { name, path, head, chunks: stored, shareRead };
  const chunks: Reading<Buffer> = (again) => evenChunks(gunzip(stored(again), name));
  return { name, head: (await first(chunks(true))) ?? Buffer.alloc(0), chunks, shareRead };
}

export async function first<T>(values: AsyncIterable<T>): Promise<T | undefined> {
  for await (const value of values) return value;
  return undefined;
}

async function locate(source: Source): Promise<{ read: Reading<Buffer>; size?: number; path?: string }> {
  if (source === "-") return { read: replay(process.stdin) };
  if (typeof source !== "string") {
    const { bytes } = source;
    return bytes instanceof Uint8Array
      ? { read: () => evenChunks([bytes]), size: bytes.length }
      : { read: replay(bytes) };
  }
  const found = await stat(source).catch((error) => Promise.reject(explainFileError(error, source, "read")));
  return found.isFile()
    ? { read: () => fileChunks(source), size: found.size, path: source }
    : { read: replay(createReadStream(source)) };
}

/** Handing each small read to another thread would cost several times the read itself. */
async function* fileChunks(path: string): AsyncIterable<Buffer> {
  const file = openSync(path, "r");
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafeSlow(CHUNK);
      const length = readSync(file, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
      await setImmediate();
    }
  } finally {
    closeSync(file);
  }
}

function replay(stream: AsyncIterable<Uint8Array>): Reading<Buffer> {
  const rest = evenChunks(stream);
  const kept: Buffer[] = [];
  return async function* (again) {
    yield* again ? kept : kept.splice(0);
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      if (again) kept.push(next.value);
      yield next.value;
    }
  };
}

/** Makes what is recognised from the first chunk independent of how a pipe delivers its bytes. */
async function* evenChunks(pieces: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): AsyncGenerator<Buffer> {
  let held: Uint8Array[] = [];
  let size = 0;
  for await (let piece of pieces) {
    while (size + piece.length >= CHUNK) {
      yield Buffer.concat([...held, piece], CHUNK);
      piece = piece.subarray(CHUNK - size);
      held = [];
      size = 0;
    }
    held.push(piece);
    size += piece.length;
  }
  if (size > 0) yield Buffer.concat(held);
}

async function* gunzip(zipped: AsyncIterable<Buffer>, file: string): AsyncIterable<Buffer> {
  const stream = (await import("node:zlib")).createGunzip({ chunkSize: CHUNK });
  pipeline(Readable.from(zipped, { highWaterMark: 1 }), stream, () => {});
  let size = 0;
  try {
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > LIMITS.gzipAllowance && size > LIMITS.gzipRatio * stream.bytesWritten) {
        throw new InputError(`it unzips to over ${LIMITS.gzipRatio} times its size. If you trust it, unzip it first.`, {
          file,
        });
      }
      yield chunk;
    }
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith("Z_")) throw error;
    throw new InputError("this gzip file is damaged or cut short. Fetch it again.", { file }, { cause: error });
  }
}
