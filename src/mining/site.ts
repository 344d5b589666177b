import { createHash } from "node:crypto";
import type { Page } from "./page.ts";
import { pageKey } from "./urls.ts";

/** The pages fetched so far. One page answers to every URL that led to it or showed the same content. */
export class Site {
  readonly #pages = new Map<string, Page | undefined>();
  readonly #byContent = new Map<string, Page>();
  readonly #keys = new Map<string, string>();

  /** `pageKey`, remembered: a menu's URLs come up on every page. */
  key(url: string): string {
    const key = this.#keys.get(url) ?? pageKey(url);
    this.#keys.set(url, key);
    return key;
  }

  wasTried(url: string): boolean {
    return this.#pages.has(this.key(url));
  }

  at(url: string): Page | undefined {
    return this.atKey(this.key(url));
  }

  atKey(key: string): Page | undefined {
    return this.#pages.get(key);
  }

  add(url: string, fetched: Page | undefined): void {
    const page = fetched && (this.at(fetched.url) ?? this.#distinct(fetched));
    for (const address of [url, fetched?.url ?? url]) this.#pages.set(this.key(address), page);
  }

  /** Leaves URLs out of the comparison, as relative links make each copy in a loop point somewhere new. */
  #distinct(page: Page): Page {
    const { title, listings, entries, prose, summary } = page;
    const content = JSON.stringify([title, summary, listings.map((one) => [one.title, one.blocks]), entries, prose]);
    const digest = createHash("sha1").update(content).digest("base64");
    if (!this.#byContent.has(digest)) this.#byContent.set(digest, page);
    return this.#byContent.get(digest) ?? page;
  }
}
