import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import { FetchError } from "./fetch-error.ts";
import { pause } from "./pause.ts";

/** More than a browser opens: a wait of 100 ms for each picture then still allows 320 pictures a second. */
export const REQUESTS_PER_HOST = 32;
const FAILURES_UNTIL_DOWN = 2 * REQUESTS_PER_HOST;
const DOWN_MS = 30_000;

/** Takes turns at one host, and keeps what the host has said about its state. */
export class HostQueue {
  static readonly #queues = new LRUCache<string, HostQueue>({ max: 1000, memoMethod: () => new HostQueue() });
  readonly #limit = pLimit(REQUESTS_PER_HOST);
  #pause: { until: number; cause: FetchError } | undefined;
  #down: { until: number; cause: FetchError } | undefined;
  #silences = 0;

  static of(url: URL): HostQueue {
    return HostQueue.#queues.memo(url.origin);
  }

  run<T>(send: () => Promise<T>, maxWaitMs: number, signal?: AbortSignal): Promise<T> {
    return this.#limit(async () => {
      await this.#awaitPause(maxWaitMs, signal);
      // Without this, each of a feed's million pictures on a dead host would wait for its own time-outs.
      if (this.#down && this.#down.until > Date.now()) throw new FetchError(this.#down.cause.message);
      try {
        const result = await send();
        this.#silences = 0;
        return result;
      } catch (error) {
        if (error instanceof FetchError) this.#note(error);
        throw error;
      }
    });
  }

  /** Retry-After speaks for the host, so every request to it waits, not only the one that was turned away. */
  async #awaitPause(maxWaitMs: number, signal?: AbortSignal): Promise<void> {
    while (this.#pause && this.#pause.until > Date.now()) {
      const wait = this.#pause.until - Date.now();
      if (wait > maxWaitMs) {
        const { message, status } = this.#pause.cause;
        throw new FetchError(`${message}, and asks to wait ${Math.ceil(wait / 1000)} s`, {
          status,
          retryAfterMs: wait,
        });
      }
      await pause(wait, signal);
    }
  }

  #note(cause: FetchError): void {
    if (cause.passing && cause.retryAfterMs !== undefined) {
      this.#pause = { until: Math.max(this.#pause?.until ?? 0, Date.now() + cause.retryAfterMs), cause };
    }
    this.#silences = cause.passing && cause.status === undefined ? this.#silences + 1 : 0;
    if (this.#silences >= FAILURES_UNTIL_DOWN) this.#down = { until: Date.now() + DOWN_MS, cause };
  }
}
