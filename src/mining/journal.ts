import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { explainFileError } from "../io/file-errors.ts";
import type { Page } from "./page.ts";

/** After this long a site has changed, and a run starts afresh. */
const MAX_AGE_MS = 3 * 24 * 3600 * 1000;

/** A page, or why there is none at its URL. */
export type Visit = Page | string;

/** What a run has fetched so far, one JSON line each, so that the next run need not fetch it again. */
export class Journal {
  readonly #file: string;
  /** Set until a new journal's first line is written. */
  #heading: string | undefined;
  readonly earlier = new Map<string, Visit>();

  private constructor(file: string) {
    this.#file = file;
  }

  static async open(file: string, start: string): Promise<Journal> {
    const journal = new Journal(file);
    const heading = JSON.stringify({ shelfmarkCrawl: 1, start });
    const age = Date.now() - ((await stat(file).catch(() => undefined))?.mtimeMs ?? 0);
    const [first, ...lines] = age < MAX_AGE_MS ? (await readFile(file, "utf8")).split("\n") : [];
    if (first === heading) for (const line of lines) journal.#replay(line);
    else journal.#heading = heading;
    return journal;
  }

  #replay(line: string): void {
    try {
      this.earlier.set(...(JSON.parse(line) as [string, Visit]));
    } catch {
      // A run that was killed may have cut its last line short. That page is fetched again.
    }
  }

  /** The line break comes first, so that a line that was cut short never swallows the next. */
  async record(url: string, visit: Visit): Promise<void> {
    const text = `${this.#heading ?? ""}\n${JSON.stringify([url, visit])}`;
    await writeFile(this.#file, text, { flag: this.#heading ? "w" : "a" }).catch((error) => {
      throw explainFileError(error, this.#file, "write");
    });
    this.#heading = undefined;
  }

  remove(): Promise<void> {
    return rm(this.#file, { force: true });
  }
}
