import { InputError } from "../../catalog/errors.ts";
import { type CategoryEntry, splitPath } from "../../catalog/taxonomy.ts";
import { BREADCRUMB_MARK } from "../layouts/paths.ts";
import { isOutline, parseOutline } from "./outline.ts";
import type { TaxonomyFile } from "./taxonomy-file.ts";

export const GOOGLE_HEADER = /^#\s*Google_Product_Taxonomy_Version/im;
export const SHOPIFY_LINE = /^(gid:\/\/shopify\/\S+)\s+:\s(.*)$/;
const NUMBERED_LINE = /^(\d+)\s+[-–—]\s(.*)$/;
const HEADING = /^(category|categories|path|category[ _]path|taxonomy|name)$/i;

/** A `#` with a space after it: "#1 Dad Mugs" is a category. */
export function isComment(line: string): boolean {
  return /^#+(\s|$)/.test(line);
}

/** One path a line. Google and Shopify put an id before each. */
export function parsePathList(text: string, file: string): TaxonomyFile {
  // Beside `>`, another arrow is part of a name.
  const indented = (/(?<!-)>/.test(text) ? text : text.replace(BREADCRUMB_MARK, " > "))
    .split(/\r\n?|\n/)
    .filter((line) => !isComment(line.trim().replace(/^"/, "")) && /[^\s,;>"]/.test(line));
  const written = indented.map((line) => line.trim());
  const padded = written.every((line) => /[,;]$/.test(line));
  const lines = written.map((line) => unquote(padded ? withoutEmptyCells(line) : line).trim());
  const google = GOOGLE_HEADER.test(text);
  const stated = google ? NUMBERED_LINE : SHOPIFY_LINE;
  const odd = lines.filter((line) => !stated.test(line));
  if (odd.length > 0 && odd.length <= lines.length / 2) {
    throw new InputError(`the line "${odd[0]}" has no id before it, as the others have.`, { file });
  }
  if (isOutline(indented)) return parseOutline(indented, file);
  const numbered = withIds(lines, NUMBERED_LINE);
  const entries =
    withIds(lines, SHOPIFY_LINE) ?? (numbered && (google || numbersAreIds(numbered)) ? numbered : withoutIds(lines));
  return { format: "paths", standard: google ? "google" : undefined, languages: [], entries: () => entries };
}

function withoutEmptyCells(line: string): string {
  let end = line.length;
  while (line[end - 1] === "," || line[end - 1] === ";") end--;
  return line.slice(0, end);
}

/** A spreadsheet that saves one column quotes the lines that hold a comma or a quote. */
export function unquote(line: string): string {
  return /^"([^"]|"")*"$/.test(line) ? line.slice(1, -1).replaceAll('""', '"') : line;
}

function withIds(lines: readonly string[], form: RegExp): CategoryEntry[] | undefined {
  if (!lines.every((line) => form.test(line))) return undefined;
  return lines.map((line) => {
    const [, id, path] = form.exec(line) ?? [];
    return { id, names: splitPath(path) };
  });
}

function withoutIds(lines: readonly string[]): CategoryEntry[] {
  const entries = lines.map((line) => ({ names: splitPath(line) }));
  const headed = HEADING.test(lines[0] ?? "") && !entries.slice(1).some(({ names }) => names[0] === lines[0]);
  return headed ? entries.slice(1) : entries;
}

/** Tells `12 - Toys > Dolls` from sizes such as `0 - 3 months > Socks`, where the number is part of a name. */
function numbersAreIds(entries: readonly CategoryEntry[]): boolean {
  const nested = entries.filter(({ names }) => names.length > 1);
  const ids = new Set(entries.map(({ id }) => id));
  return nested.length > 0 && ids.size === entries.length && !entries.every(({ names }) => /^\d/.test(names[0]));
}
