import { InputError } from "../catalog/errors.ts";
import { outputFormat, writeTable } from "../formats/tables/table-writer.ts";
import { isStandardOutput } from "../io/atomic-file.ts";
import type { RuntimeOptions } from "../io/runtime.ts";
import type { Crawl } from "../mining/crawl.ts";
import { MINING_DEFAULTS } from "../mining/defaults.ts";
import { Journal } from "../mining/journal.ts";

export type { MinedPage } from "../mining/rows.ts";

const COLUMNS = ["category", "title", "description", "url"] as const;

export interface MineOptions extends Pick<RuntimeOptions, "onProgress" | "onNotice" | "signal"> {
  /** The file to write, or `-` for standard output. Only a run that writes a file can be resumed. */
  readonly output?: string;
  /** The levels of categories to find. */
  readonly depth?: number;
  /** The most URLs to fetch. */
  readonly maxPages?: number;
  /** Seconds between requests. */
  readonly delay?: number;
}

export interface MineResult extends Crawl {
  readonly categories: readonly string[];
}

/** Collects the text that a web directory or a shop lists under each of its categories. */
export async function mine(url: string, options: MineOptions = {}): Promise<MineResult> {
  const { output, signal, onNotice: notice = () => {}, onProgress: progress = () => {} } = options;
  const { depth = MINING_DEFAULTS.depth, maxPages = MINING_DEFAULTS.maxPages, delay = MINING_DEFAULTS.delay } = options;
  const start = URL.parse(url);
  if (!start || !/^https?:$/.test(start.protocol)) {
    throw new InputError(`"${url}" is not a web address. Start it with https:// or http://.`);
  }
  if (start.username || start.password) throw new InputError("A site that needs a password cannot be mined.");
  outputFormat(output);
  const [{ crawl }, { SiteClient }] = await Promise.all([
    import("../mining/crawl.ts"),
    import("../mining/site-client.ts"),
  ]);
  const journal = isStandardOutput(output) ? undefined : await Journal.open(`${output}.resume`, start.href);
  if (journal?.earlier.size) notice(`Going on from the ${journal.earlier.size} pages that an earlier run fetched.`);

  const client = await SiteClient.open(start, { delay, notice, signal });
  const found = await crawl(start.href, client, { depth, maxPages, journal, progress });
  if (found.pages.length === 0) {
    if (!found.limited) await journal?.remove();
    const [skipped] = found.skipped;
    const hint = found.limited
      ? "Raise --max-pages."
      : skipped
        ? `${skipped.url} was skipped: ${skipped.reason}.`
        : "Start at a page that links to the categories. Links that only a script makes are not seen.";
    throw new InputError(`no category with any text was found. ${hint}`, { file: start.href });
  }
  if (output !== undefined)
    await writeTable(
      output,
      COLUMNS,
      found.pages.map((page) => COLUMNS.map((name) => page[name])),
    );
  if (found.complete) await journal?.remove();
  return { ...found, categories: [...new Set(found.pages.map(({ category }) => category))] };
}
