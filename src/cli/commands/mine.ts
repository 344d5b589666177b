import type { Command } from "commander";
import { counted, number } from "../../catalog/figures.ts";
import { MINING_DEFAULTS } from "../../mining/defaults.ts";
import type { MineOptions, MineResult } from "../../tasks/mine.ts";
import { atLeast, count, type RuntimeFlags } from "../options.ts";
import { inTerminal, present } from "../terminal.ts";

const SKIPPED_SHOWN = 5;

export function mineCommand(program: Command): void {
  program
    .command("mine")
    .description("collect each category's text from a web directory or a shop, for --pages")
    .argument("<url>", "the page that lists the top categories")
    .option("-o, --output <file>", "the pages file to write; run again with the same one to resume", "-")
    .option("--depth <n>", "levels of categories", count, MINING_DEFAULTS.depth)
    .option("--max-pages <n>", "the most pages to fetch", count, MINING_DEFAULTS.maxPages)
    .option("--delay <seconds>", "time between requests", atLeast(0), MINING_DEFAULTS.delay)
    .option("--json", "print one JSON value in place of the summary")
    .action(async (url: string, flags: MineOptions & RuntimeFlags) => {
      const { mine } = await import("../../tasks/mine.ts");
      const result = await inTerminal(flags, (runtime) => mine(url, { ...flags, ...runtime }));
      const { pages, categories, ...counts } = result;
      present(flags, { rows: pages.length, categories, ...counts }, summary(result), flags.output === "-");
    });
}

function summary({ pages, categories, fetched, skipped, limited, complete }: MineResult): string[] {
  return [
    `Found ${counted(pages.length, "page or listing", "pages and listings")} in ` +
      `${counted(categories.length, "category", "categories")}, from ${counted(fetched, "URL")}.`,
    ...(skipped.length > 0 ? [`Skipped ${number(skipped.length)}:`] : []),
    ...skipped.slice(0, SKIPPED_SHOWN).map(({ url, reason }) => `  ${url}: ${reason}`),
    ...(limited ? ["Stopped at --max-pages. Run again with a higher limit to go on from here."] : []),
    ...(complete || limited ? [] : ["Some pages failed for now. Run the same command again to fetch only those."]),
  ];
}
