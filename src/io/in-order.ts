/** Runs `work` on up to `limit` values of a stream at once, and yields the outcomes in the stream's order. */
export async function* inOrder<T, R>(
  values: AsyncIterable<T> | Iterable<T>,
  work: (value: T) => Promise<R>,
  limit: number,
): AsyncGenerator<R> {
  const running: Promise<R>[] = [];
  for await (const value of values) {
    const outcome = work(value);
    // A failure is thrown when its turn comes. Until then it must not count as unhandled.
    outcome.catch(() => {});
    running.push(outcome);
    if (running.length >= limit) yield running.shift() as Promise<R>;
  }
  while (running.length > 0) yield running.shift() as Promise<R>;
}
