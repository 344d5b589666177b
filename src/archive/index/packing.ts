import { decode, encode } from "@msgpack/msgpack";

/** The index is stored, updated and loaded in blocks of this many item keys. */
export const BLOCK = 4096;

export function blockOf(key: number): number {
  return Math.floor(key / BLOCK);
}

type Kind =
  | Uint8ArrayConstructor
  | Uint16ArrayConstructor
  | Int32ArrayConstructor
  | Float32ArrayConstructor
  | Float64ArrayConstructor;
export type Shape = Readonly<Record<string, Kind>>;
export type Arrays<Of extends Shape> = { [Name in keyof Of]: InstanceType<Of[Name]> };

export function allocate<Of extends Shape>(shape: Of, length: number): Arrays<Of> {
  return Object.fromEntries(Object.entries(shape).map(([name, kind]) => [name, new kind(length)])) as Arrays<Of>;
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Copies stored bytes into the arrays, from that position on. */
export function fill(arrays: Arrays<Shape>, stored: Readonly<Record<string, ArrayBufferView>>, position = 0): void {
  for (const [name, array] of Object.entries(arrays)) {
    bytesOf(array).set(bytesOf(stored[name]), position * array.BYTES_PER_ELEMENT);
  }
}

/** Typed arrays come back from `unpack` as their bytes. */
export function pack(value: unknown): Uint8Array {
  return encode(value);
}

export function unpack<T>(data: Uint8Array): T {
  return decode(data) as T;
}
