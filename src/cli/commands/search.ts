import { type Command, Option } from "commander";
import { parseFieldValue, type SearchResult, SORTS, type Sort } from "../../archive/search/request.ts";
import { counted } from "../../catalog/figures.ts";
import { addDataOption, type DataFlags } from "../data-option.ts";
import { addRuntimeOptions, count, type RuntimeFlags, repeated } from "../options.ts";
import { inTerminal, present } from "../terminal.ts";

interface SearchFlags extends DataFlags, RuntimeFlags {
  readonly limit?: number;
  readonly category?: string;
  readonly author?: string;
  readonly place?: string;
  readonly from?: string;
  readonly to?: string;
  readonly filter?: string[];
  readonly published?: boolean;
  readonly sort?: Sort;
  readonly meaning: boolean;
  readonly facets?: boolean;
  readonly cursor?: string;
  readonly prepare?: boolean;
}

export function searchCommand(program: Command): void {
  const command = program
    .command("search")
    .description("search a collection by words and meaning, unpublished items too")
    .argument("<query...>", 'words, "a phrase", -excluded, field:value')
    // So that `-snow` is an exclusion.
    .allowUnknownOption()
    .option("--limit <n>", "how many results to print (default: 20)", count)
    .option("--category <path>", "only this category and those below it")
    .option("--author <words>", "only this author")
    .option("--place <words>", "only this place")
    .option("--from <date>", "not before this year, month or day, such as 1941-10")
    .option("--to <date>", "not after this year, month or day")
    .option("--filter <field=value>", "only this value of a facet; may be repeated", repeated)
    .option("--published", "only what customers see")
    .addOption(new Option("--sort <order>", "the order of the results").choices(SORTS))
    .option("--no-meaning", "match by words alone")
    .option("--facets", "also count the results by category, author, place and year")
    .option("--cursor <next>", "go on after an earlier page")
    .option("--prepare", "first read the meaning of every item, however many");
  addRuntimeOptions(addDataOption(command)).action(async (words: string[], flags: SearchFlags) => {
    const unknown = words.find((word) => /^--[a-z]/.test(word));
    if (unknown) command.error(`error: unknown option '${unknown}'`);
    const { searchCollection } = await import("../../archive/search-collection.ts");
    const request = { ...flags, creator: flags.author, values: flags.filter?.map(parseFieldValue) };
    const result = await inTerminal(flags, (options) => searchCollection(words.join(" "), { ...request, ...options }));
    present(flags, result, summarise(result));
  });
}

function summarise({ total, hits, corrections, facets, next }: SearchResult): string[] {
  const width = Math.min(24, Math.max(...hits.map(({ id }) => id.length)));
  const facet = (name: string, counts: readonly (readonly [string | number, number])[]): string[] =>
    counts.length > 0 ? [`${name}: ${counts.map(([value, count]) => `${value} (${count})`).join(", ")}`] : [];
  const lines = [
    ...corrections.map(({ typed, used }) => `Nothing has "${typed}", so these are for "${used}".`),
    ...hits.map(
      ({ id, title, category, date }) =>
        `${id.padEnd(width)}  ${title}${date ? ` (${date})` : ""}${category ? `  [${category}]` : ""}`,
    ),
    total === 0 ? "No results." : `${next ? `${hits.length} of ` : ""}${counted(total, "result")}.`,
    ...facet("category", facets?.categories.map(({ name, count }) => [name, count]) ?? []),
    ...facet("year", facets?.years.map(({ year, count }) => [year, count]) ?? []),
    ...(facets?.fields.flatMap(({ field, values }) =>
      facet(
        field,
        values.map(({ value, count }) => [value, count]),
      ),
    ) ?? []),
  ];
  // A title must not break its line, or steer the terminal.
  return lines.map((line) => line.replace(/\p{Cc}+/gu, " "));
}
