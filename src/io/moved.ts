import { move, transferableSymbol, valueSymbol } from "piscina";

/** A thread's reply whose arrays go to the caller without a copy, and are empty here afterwards. */
export function moved<T>(reply: T, arrays: readonly ArrayBufferView[]): T {
  return move({ [transferableSymbol]: arrays.map(({ buffer }) => buffer), [valueSymbol]: reply } as never) as T;
}
