import { lookup } from "node:dns/promises";
import { createRequire } from "node:module";
import { bareHostname, isPublicAddress } from "../io/address.ts";
import { FetchError } from "../io/fetch-error.ts";
import { type FetchOptions, guardedFetch } from "../io/guarded-fetch.ts";
import { pause } from "../io/pause.ts";
import { type Download, USER_AGENT } from "../io/request.ts";
import { siteOf } from "./urls.ts";

interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getCrawlDelay(agent: string): number | undefined;
}

// Its own types declare a default export that it does not have.
const parseRobots: (url: string, text: string) => Robots = createRequire(import.meta.url)("robots-parser");

const LIMITS = { maxBytes: 5e6, timeoutMs: 60_000, maxWaitMs: 120_000 };

export interface ClientOptions {
  /** Seconds between requests. A longer Crawl-delay in robots.txt wins. */
  readonly delay: number;
  readonly notice: (message: string) => void;
  readonly signal?: AbortSignal;
}

/** Fetches one site's pages, one at a time, at a pace and within the rules that the site sets. */
export class SiteClient {
  readonly #site: string;
  readonly #options: ClientOptions;
  readonly #fetchOptions: FetchOptions;
  readonly #robots = new Map<string, Robots>();
  #delay: number;
  #lastRequest = Number.NEGATIVE_INFINITY;

  private constructor(start: URL, isPrivate: boolean, options: ClientOptions) {
    this.#site = siteOf(start.href);
    this.#options = options;
    this.#delay = options.delay;
    this.#fetchOptions = {
      ...LIMITS,
      signal: options.signal,
      allowPrivate: ({ host }) => isPrivate && host === start.host,
    };
  }

  /** The operator chose the start, so it may be private. A site that starts out public can never turn private. */
  static async open(start: URL, options: ClientOptions): Promise<SiteClient> {
    const found = await lookup(bareHostname(start), { all: true }).catch(() => []);
    return new SiteClient(
      start,
      found.some(({ address }) => !isPublicAddress(address)),
      options,
    );
  }

  fetchPage(url: string): Promise<Download> {
    return guardedFetch(url, {
      ...this.#fetchOptions,
      accept: "text/html,application/xhtml+xml",
      contentTypes: /html/i,
      beforeRequest: async (target) => {
        this.#checkSite(target);
        const robots = await this.#robotsFor(target);
        if (robots.isDisallowed(target.href, USER_AGENT)) throw new FetchError("robots.txt forbids it");
        await this.#awaitTurn();
      },
    });
  }

  #checkSite(url: URL): void {
    if (siteOf(url.href) !== this.#site)
      throw new FetchError(`it redirects to another site, ${url.host || url.protocol}`);
  }

  async #awaitTurn(): Promise<void> {
    this.#options.signal?.throwIfAborted();
    const wait = this.#lastRequest + this.#delay * 1000 - performance.now();
    if (wait > 0) await pause(wait, this.#options.signal);
    this.#lastRequest = performance.now();
  }

  async #robotsFor({ origin }: URL): Promise<Robots> {
    const known = this.#robots.get(origin);
    if (known) return known;
    const url = `${origin}/robots.txt`;
    const robots = parseRobots(url, await this.#fetchRobots(url));
    this.#robots.set(origin, robots);
    const asked = robots.getCrawlDelay(USER_AGENT) ?? 0;
    if (asked > this.#delay) {
      this.#delay = asked;
      this.#options.notice(`robots.txt asks for ${asked} s between requests.`);
    }
    return robots;
  }

  /** RFC 9309: a site with no such file allows everything, and one whose file cannot be reached allows nothing. */
  async #fetchRobots(url: string): Promise<string> {
    const beforeRequest = async (target: URL): Promise<void> => {
      this.#checkSite(target);
      await this.#awaitTurn();
    };
    try {
      return (await guardedFetch(url, { ...this.#fetchOptions, beforeRequest })).body.toString();
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      const { status = 0, passing, retryAfterMs } = error;
      if (status >= 400 && status < 500 && !passing && retryAfterMs === undefined) return "";
      throw new FetchError(`its robots.txt cannot be read: ${error.message}`, { passing, retryAfterMs });
    }
  }
}
