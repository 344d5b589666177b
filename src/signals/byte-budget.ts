/** Waits until that many bytes are free. A job calls it at most once. */
export type Reserve = (bytes: number) => Promise<void>;

/** Runs jobs that together hold at most `limit` bytes, each until it ends. A larger one runs alone. */
export function byteBudget(limit: number): <T>(job: (reserve: Reserve) => Promise<T>) => Promise<T> {
  const waiting: (() => void)[] = [];
  let held = 0;
  return async (job) => {
    let own = 0;
    try {
      return await job(async (bytes) => {
        while (held > 0 && held + bytes > limit) await new Promise<void>((resolve) => waiting.push(resolve));
        own = bytes;
        held += bytes;
      });
    } finally {
      held -= own;
      for (const wake of waiting.splice(0)) wake();
    }
  };
}
