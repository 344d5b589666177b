import { STATUS_CODES } from "node:http";
import { promisify } from "node:util";
import { unzip } from "node:zlib";
import { Agent, type Dispatcher, request } from "undici";
import { checkLiteralAddress, publicLookup } from "./address.ts";
import { FetchError } from "./fetch-error.ts";

export const USER_AGENT = "Shelfmark";
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
const SILENCE_MS = 20_000;

// Two agents, so that a guarded request never reuses a socket that was opened without the check.
const timeouts = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
const openAgent = new Agent(timeouts);
const guardedAgent = new Agent({ ...timeouts, connect: { lookup: publicLookup } });

export interface RequestOptions {
  readonly allowPrivate: (url: URL) => boolean;
  /** The most that a body may hold, after it is unzipped. */
  readonly maxBytes: number;
  /** The longest that one request may take, body included. */
  readonly timeoutMs: number;
  readonly accept?: string;
  /** A reply of any other content type is refused before its body is read. */
  readonly contentTypes?: RegExp;
  readonly signal?: AbortSignal;
}

export interface Download {
  /** After redirects. */
  readonly url: URL;
  readonly contentType: string;
  readonly body: Buffer;
}

/** One GET: its body, or the URL that it redirects to. */
export async function requestOnce(url: URL, options: RequestOptions): Promise<Download | URL> {
  if (!/^https?:$/.test(url.protocol)) throw new FetchError(`only http and https are fetched, not ${url.protocol}`);
  const open = options.allowPrivate(url);
  if (!open) checkLiteralAddress(url);
  const deadline = AbortSignal.timeout(options.timeoutMs);
  try {
    const reply = await request(url, {
      dispatcher: open ? openAgent : guardedAgent,
      headers: { "user-agent": USER_AGENT, accept: options.accept ?? "*/*", "accept-encoding": "gzip" },
      signal: options.signal ? AbortSignal.any([options.signal, deadline]) : deadline,
    });
    return await readReply(url, reply, options).finally(() => reply.body.on("error", () => {}).destroy());
  } catch (cause) {
    options.signal?.throwIfAborted();
    if (cause instanceof FetchError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(options);
    if (code === "ENOTFOUND") throw new FetchError(`there is no host named ${url.hostname}`, { cause });
    const late = deadline.aborted || /TIMEOUT/.test(String(code));
    throw new FetchError(`${url.host}: ${late ? "timed out" : message || code}`, { cause, passing: true });
  }
}

async function readReply(url: URL, reply: Dispatcher.ResponseData, options: RequestOptions): Promise<Download | URL> {
  const status = reply.statusCode;
  const header = (name: string): string => [reply.headers[name]].flat()[0] ?? "";
  if (REDIRECTS.has(status) && header("location")) {
    const target = URL.parse(header("location"), url.href);
    if (!target) throw new FetchError("it redirects to something that is not a URL");
    return target;
  }
  if (status >= 300) {
    throw new FetchError(`the server answered ${status} ${STATUS_CODES[status] ?? ""}`.trim(), {
      status,
      passing: PASSING_STATUSES.has(status),
      retryAfterMs: retryAfterMs(header("retry-after"), Date.now()),
    });
  }
  const contentType = header("content-type");
  if (contentType && options.contentTypes?.test(contentType) === false) throw new FetchError(`it is ${contentType}`);
  if (Number(header("content-length")) > options.maxBytes) throw tooLarge(options);

  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of reply.body) {
    size += chunk.length;
    if (size > options.maxBytes) throw tooLarge(options);
    chunks.push(chunk);
  }
  const sent = Buffer.concat(chunks);
  const zipped = /gzip|deflate/i.test(header("content-encoding"));
  return {
    url,
    contentType,
    body: zipped ? await promisify(unzip)(sent, { maxOutputLength: options.maxBytes }) : sent,
  };
}

/** Retry-After holds either seconds or a date. */
export function retryAfterMs(header: string, now: number): number | undefined {
  const wait = /^\s*\d+(\.\d+)?\s*$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function tooLarge({ maxBytes }: RequestOptions): FetchError {
  return new FetchError(`it is over the limit of ${maxBytes / 1e6} MB`);
}
