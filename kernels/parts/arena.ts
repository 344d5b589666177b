// Every kernel re-exports this, so that src/io/kernel.ts can place arrays in its memory.

/** The first byte that the kernel's own constants do not use. */
export function heapBase(): usize {
  return __heap_base;
}
