import { FetchError } from "./fetch-error.ts";
import { HostQueue } from "./host-queue.ts";
import { pause } from "./pause.ts";
import { type Download, type RequestOptions, requestOnce } from "./request.ts";

const MAX_REDIRECTS = 10;
const BACKOFF_MS = [250, 1000];

export interface FetchOptions extends RequestOptions {
  /** The longest Retry-After that is waited for. */
  readonly maxWaitMs: number;
  /** Runs before every request, redirects and retries too. It may wait, or throw to refuse the URL. */
  readonly beforeRequest?: (url: URL) => Promise<void>;
}

/** Fetches a URL that someone else wrote. Every failure is a `FetchError`, unless the signal was aborted. */
export async function guardedFetch(address: string | URL, options: FetchOptions): Promise<Download> {
  let url = URL.parse(String(address));
  if (!url) throw new FetchError("it is not a URL");
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const reply: Download | URL = await requestWithRetries(url, options);
    if (!(reply instanceof URL)) return reply;
    url = reply;
  }
  throw new FetchError(`it redirects more than ${MAX_REDIRECTS} times`);
}

async function requestWithRetries(url: URL, options: FetchOptions): Promise<Download | URL> {
  for (let attempt = 0; ; attempt++) {
    await options.beforeRequest?.(url);
    try {
      return await HostQueue.of(url).run(() => requestOnce(url, options), options.maxWaitMs, options.signal);
    } catch (error) {
      if (!(error instanceof FetchError && error.passing) || attempt === BACKOFF_MS.length) throw error;
      await pause(BACKOFF_MS[attempt], options.signal);
    }
  }
}
