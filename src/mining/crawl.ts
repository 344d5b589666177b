import { InputError } from "../catalog/errors.ts";
import { FetchError } from "../io/fetch-error.ts";
import type { Progress } from "../io/runtime.ts";
import { nextUrls } from "./frontier.ts";
import type { Journal, Visit } from "./journal.ts";
import { Outline } from "./outline.ts";
import { parsePage } from "./parse-page.ts";
import { type MinedPage, minedRows } from "./rows.ts";
import { Site } from "./site.ts";
import type { SiteClient } from "./site-client.ts";

/** This many passing faults in a row mean that the site is down, or is turning the crawler away. */
const MAX_FAULTS_IN_A_ROW = 20;

export interface CrawlOptions {
  readonly depth: number;
  readonly maxPages: number;
  readonly journal: Journal | undefined;
  readonly progress: (progress: Progress) => void;
}

export interface SkippedPage {
  readonly url: string;
  readonly reason: string;
}

export interface Crawl {
  readonly pages: MinedPage[];
  /** How many URLs were tried, in this run or in those that it resumed. */
  readonly fetched: number;
  readonly skipped: SkippedPage[];
  /** Whether `maxPages` ended it. */
  readonly limited: boolean;
  /** False when another run could fetch more. */
  readonly complete: boolean;
}

export async function crawl(start: string, client: SiteClient, options: CrawlOptions): Promise<Crawl> {
  const { depth, maxPages, journal, progress } = options;
  const site = new Site();
  const skipped: SkippedPage[] = [];
  let fetched = 0;
  let faultsInARow = 0;
  let complete = true;

  const fetchVisit = async (url: string): Promise<Visit> => {
    const outcome = await client
      .fetchPage(url)
      .then(parsePage)
      .catch((error) => {
        if (error instanceof FetchError) return error;
        throw error;
      });
    const visit = outcome instanceof FetchError ? outcome.message : outcome;
    const fault =
      outcome instanceof FetchError && (outcome.passing || outcome.retryAfterMs !== undefined) ? outcome : undefined;
    faultsInARow = fault ? faultsInARow + 1 : 0;
    if (fault && (!fault.passing || faultsInARow >= MAX_FAULTS_IN_A_ROW)) {
      throw new InputError(`${fault.message}. Run the same command later to go on from here.`, { file: url });
    }
    if (fault) complete = false;
    else if (url !== start || typeof visit !== "string") await journal?.record(url, visit);
    return visit;
  };
  const visit = async (url: string): Promise<void> => {
    const found = journal?.earlier.get(url) ?? (await fetchVisit(url));
    if (typeof found === "string") skipped.push({ url, reason: found });
    site.add(url, typeof found === "string" ? undefined : found);
    progress({ step: "Fetching pages", done: ++fetched });
  };

  await visit(start);
  const home = site.at(start);
  if (!home) throw new InputError(`${skipped[0].reason}.`, { file: start });
  for (;;) {
    const outline = new Outline(site, home);
    const urls = nextUrls(site, outline, depth);
    const limited = urls.length > 0;
    if (!limited || fetched >= maxPages) {
      return { pages: minedRows(site, outline, depth), fetched, skipped, limited, complete: complete && !limited };
    }
    for (const url of urls) if (fetched < maxPages && !site.wasTried(url)) await visit(url);
  }
}
